"""Centralities and the planner's choices, against networkx with each link really added."""

import random

import networkx as nx
import numpy as np
import pytest

from lab.schools.engine.centrality import CENTRALITIES
from lab.schools.engine.network import Network
from lab.schools.engine.planner import Planner

SIZE = 9


def town(seed):
    """Odd seeds have travel times, from few values so that routes often tie."""
    rng = random.Random(seed)
    graph = nx.connected_watts_strogatz_graph(SIZE, 2, 0.4, seed=seed)
    graph.add_edges_from(rng.sample(sorted(nx.non_edges(graph)), 2))
    for a, b in graph.edges:
        graph[a][b]["time"] = rng.randint(1, 3) if seed % 2 else 2
    return graph, Network(SIZE, list(graph.edges(data="time")), lambda: None)


def expected(kind, graph, node, weights):
    if kind == "degree":
        return sum(weights[other] for other in graph[node])
    if kind == "closeness":
        times = nx.shortest_path_length(graph, node, weight="time")
        return 1 / sum(weights[other] * time for other, time in times.items())
    total = 0
    for start in set(graph) - {node}:
        for end in set(graph) - {node, start}:
            paths = list(nx.all_shortest_paths(graph, start, end, "time"))
            total += weights[start] * sum(node in path for path in paths) / len(paths)
    return total


def linked(graph, a, b):
    graph = graph.copy()
    graph.add_edge(a, b, time=2)
    return graph


@pytest.mark.parametrize("seed", range(4))
def test_plain_centralities_are_those_of_networkx_as_links_are_added(seed):
    graph, network = town(seed)
    measures = {k: kind(network, np.ones(SIZE), lambda: None) for k, kind in CENTRALITIES.items()}
    for a, b in sorted(nx.non_edges(graph))[::6]:
        between = nx.betweenness_centrality(graph, weight="time", normalized=False)
        close = nx.closeness_centrality(graph, distance="time")
        for node in graph:
            assert measures["betweenness"].now(node) == pytest.approx(2 * between[node])
            assert measures["closeness"].now(node) * (SIZE - 1) == pytest.approx(close[node])
            assert measures["degree"].now(node) == graph.degree[node]
        graph = linked(graph, a, b)
        network.add(a, b, 2)


@pytest.mark.parametrize("kind", CENTRALITIES)
@pytest.mark.parametrize("seed", range(6))
def test_a_groups_score_for_each_candidate_is_what_adding_it_gives(kind, seed):
    graph, network = town(seed)
    weights = np.random.default_rng(seed).dirichlet(np.ones(SIZE))
    measure = CENTRALITIES[kind](network, weights, lambda: None)
    for node in (0, 4):
        others = sorted(nx.non_neighbors(graph, node))
        assert measure.now(node) == pytest.approx(expected(kind, graph, node, weights))
        assert measure.linked(node, np.array(others), 2) == pytest.approx(
            [expected(kind, linked(graph, node, other), node, weights) for other in others]
        )


@pytest.mark.parametrize("per_group", [False, True])
@pytest.mark.parametrize("kind", CENTRALITIES)
@pytest.mark.parametrize("seed", range(2))
def test_the_worst_placed_school_gets_its_best_link(kind, per_group, seed):
    graph, network = town(seed)
    rng, schools = np.random.default_rng(seed), [1, 4, 7]
    homes = rng.integers(1, 9, (SIZE, 2))
    weights = dict(enumerate((homes / homes.sum(0)).T)) if per_group else {None: np.ones(SIZE)}
    strategy, anywhere = "group_" * per_group + kind, np.ones((SIZE, SIZE), bool)
    planner = Planner(strategy, network, np.array(schools), homes, anywhere, 2, rng, lambda: None)

    link = planner.next_link()

    placed = {(s, g): expected(kind, graph, s, w) for s in schools for g, w in weights.items()}
    assert placed[link.source, link.group] == pytest.approx(min(placed.values()))
    raised = {
        other: expected(kind, linked(graph, link.source, other), link.source, weights[link.group])
        for other in nx.non_neighbors(graph, link.source)
    }
    assert raised[link.target] == pytest.approx(max(raised.values()))
