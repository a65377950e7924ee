"""The board's searches against networkx, and whole games replayed on a graph."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

from lab.teams.engine.hex import board, players
from lab.teams.engine.hex.matches import Side, match


def grid(side):
    graph = nx.grid_2d_graph(side, side)
    graph.add_edges_from(((r, c + 1), (r + 1, c)) for r, c in product(range(side - 1), repeat=2))
    return graph


def joins(cells, side, axis):
    groups = nx.connected_components(grid(side).subgraph(cells))
    return any({0, side - 1} <= {cell[axis] for cell in group} for group in groups)


def with_edges(side):
    graph = grid(side)
    graph.add_edges_from(("top", (0, c)) for c in range(side))
    graph.add_edges_from(("bottom", (side - 1, c)) for c in range(side))
    return graph


def boards(side, count, states=(-1, 0, 0, 1)):
    return np.random.default_rng(side).choice(states, (side, side, count)).astype(np.int8)


@pytest.mark.parametrize("side", [3, 6])
def test_a_full_board_has_the_one_winner_that_a_graph_finds(side):
    full = boards(side, 64, (-1, 1))
    expected = [joins(map(tuple, np.argwhere(full[..., n] == 1)), side, 0) for n in range(64)]
    assert board.is_joined(full == 1).tolist() == expected
    assert (~board.is_joined(board.turned(full) == 1)).tolist() == expected
    packed = np.packbits(full == 1, axis=2, bitorder="little").view("<u8")
    assert [bool(int(board.is_joined(packed)[0]) >> n & 1) for n in range(64)] == expected


@pytest.mark.parametrize("side", [3, 5])
def test_shortest_ways_and_currents_match_a_graph(side):
    some, graph = boards(side, 3), with_edges(side)
    ways, currents = players.shortest_through(some), players.currents(some)
    for n in range(3):
        state = {cell: some[*cell, n] for cell in grid(side)}
        cost = {cell: {1: 0, 0: 1, -1: side**2}[state[cell]] for cell in state}
        down, up = (
            nx.single_source_dijkstra_path_length(
                graph, edge, weight=lambda _, to, __, cost=cost: cost.get(to)
            )
            for edge in ("top", "bottom")
        )
        for ends in graph.edges:
            resistance = sum(players.RESISTANCES[state[end]] for end in ends if end in state)
            graph.edges[ends]["weight"] = 1 / resistance
        # One ampere in at the top, with the bottom, which is the last node, earthed.
        laplacian = nx.laplacian_matrix(graph).toarray()[:-1, :-1]
        source = [node == "top" for node in graph][:-1]
        volts = dict(zip(graph, [*np.linalg.solve(laplacian, source), 0], strict=True))
        for cell in state:
            assert ways[*cell, n] == down[cell] + up[cell] - cost[cell]
            flow = sum(e["weight"] * abs(volts[cell] - volts[to]) for to, e in graph[cell].items())
            assert currents[*cell, n] == pytest.approx(flow / 2, abs=1e-6)


@pytest.mark.parametrize("player", players.PLAYERS)
def test_every_player_takes_the_cell_that_decides_the_game(player):
    position = np.array([[0, 1, 0], [-1, 0, -1], [0, 1, 0]], np.int8)[..., None]
    found = players.moves(player, position, 20, np.random.default_rng(0))
    assert np.bincount(found[0]).argmax() == 4


@pytest.mark.parametrize("seed", range(6))
def test_a_game_is_legal_and_ends_with_the_first_connection(seed):
    team = Side(list(players.PLAYERS), "borda", 3)
    played = match(team, Side(["Sampler"]), 4, 3, np.random.default_rng(seed), lambda _: None)
    cells, record = [divmod(cell, 4) for cell in played.first_game], played.record
    assert len(set(cells)) == len(cells)
    assert record.chosen[record.attempt == 0].tolist() == played.first_game[2::2]
    assert not joins(cells[:-1:2], 4, 0)
    assert not joins(cells[1:-1:2], 4, 1)
    assert joins(cells[::2], 4, 0) == record.succeeded[0] != joins(cells[1::2], 4, 1)


def test_a_player_wins_half_its_games_against_itself():
    ended, player = [], Side(["Pathfinder"])
    record = match(player, player, 4, 650, np.random.default_rng(0), ended.append).record
    assert record.succeeded.mean() == pytest.approx(0.5, abs=0.07)
    assert sum(ended) == len(record.succeeded) == 650
    assert record.lengths.min() > 0
