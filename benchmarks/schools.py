"""Adding 25 links to Amsterdam, against trying each candidate with networkx."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import networkx as nx

from benchmarks.measuring import Inputs, Row, timed
from lab.schools.engine.model import MODEL
from lab.schools.engine.settings import Settings


def run(inputs: Inputs) -> Iterator[Row]:
    folder = inputs.elections.parents[1] / "schools"
    city = MODEL.read({path.name: path.read_bytes() for path in folder.glob("*.csv")})
    graph = nx.Graph(edge[:2] for edge in city.edges)
    ours, _ = timed(partial(MODEL.run, Settings(), city, 0, lambda _done, _all: None), 3)
    schools = {school.node for school in city.schools}
    theirs, _ = timed(partial(_add_links, graph, schools, Settings().links), 1)
    yield Row("A whole closeness run", ours, "networkx, for its links alone", theirs)


def _add_links(graph: Any, schools: set[int], links: int) -> None:
    def closeness_with(node: int, other: int) -> float:
        graph.add_edge(node, other)
        closeness = float(nx.closeness_centrality(graph, node))
        graph.remove_edge(node, other)
        return closeness

    for _ in range(links):
        worst = min(schools, key=partial(nx.closeness_centrality, graph))
        candidates = list(nx.non_neighbors(graph, worst))
        graph.add_edge(worst, max(candidates, key=partial(closeness_with, worst)))
