"""Four ways to search a Hex position. Each is randomised, so copies of one can disagree."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.linalg import solveh_banded

from lab.teams.engine.hex.board import (
    EMPTY,
    OTHER,
    OWN,
    Boards,
    costs_from_top,
    is_joined,
    touching_top,
    turned,
    upside_down,
)
from lab.teams.engine.record import Whole

type Scores = NDArray[np.float64]
"""By row, column, board and search."""

ALL_PLAYOUTS = np.uint64(2**64 - 1)
CURRENT_NOISE = 0.1
RESISTANCES = {OWN: 0.01, EMPTY: 1.0, OTHER: 10_000.0}


def moves(player: str, boards: Boards, searches: int, chance: Generator) -> Whole:
    """For each board, the cell that each search picks, numbered row by row."""
    scores = PLAYERS[player](boards, searches, chance)
    scores = np.where(boards[..., None] == EMPTY, scores, -np.inf)
    return np.asarray(scores.reshape(-1, *scores.shape[2:]).argmax(axis=0))


def _playouts(boards: Boards, searches: int, chance: Generator) -> NDArray[np.uint64]:
    """Our stones on 64 boards, one a bit, whose empty cells each went to either side by lot."""
    stones = chance.integers(2**64, size=(*boards.shape, searches), dtype=np.uint64)
    stones[boards == OWN] = ALL_PLAYOUTS
    stones[boards == OTHER] = 0
    return stones


def _sampler(boards: Boards, searches: int, chance: Generator) -> Scores:
    """The cell whose owner most often won a playout."""
    stones = _playouts(boards, searches, chance)
    return np.bitwise_count(~(stones ^ is_joined(stones))) + chance.random(stones.shape)


def _pivot(boards: Boards, searches: int, chance: Generator) -> Scores:
    """The cell that would by itself have saved the most lost playouts."""
    stones = _playouts(boards, searches, chance)
    linking = touching_top(stones) & upside_down(touching_top(upside_down(stones)))
    won = np.bitwise_or.reduce(linking & stones, axis=(0, 1))
    return np.asarray(np.bitwise_count(linking & ~won) + chance.random(stones.shape))


def _pathfinder(boards: Boards, searches: int, chance: Generator) -> Scores:
    """The cell on the shortest ways across, ours and theirs together."""
    stones = shortest_through(boards) + shortest_through(turned(boards)).swapaxes(0, 1)
    return chance.random((*boards.shape, searches)) - stones[..., None]


def shortest_through(boards: Boards) -> NDArray[np.int16]:
    """The stones still needed to win by way of each cell. One of theirs costs a whole board."""
    costs = np.where(boards == OTHER, len(boards) ** 2, boards == EMPTY).astype(np.int16)
    return costs_from_top(costs) + upside_down(costs_from_top(upside_down(costs))) - costs


def _circuit(boards: Boards, searches: int, chance: Generator) -> Scores:
    """The cell that carries most current, when each side's stones are wires between its edges."""
    current = currents(boards) + currents(turned(boards)).swapaxes(0, 1)
    return current[..., None] * chance.lognormal(0, CURRENT_NOISE, (*boards.shape, searches))


def currents(boards: Boards) -> NDArray[np.float64]:
    """The share of the current from top to bottom that passes through each cell."""
    side, cells = len(boards), np.moveaxis(boards, 2, 0).ravel()
    resistance = np.select([cells == state for state in RESISTANCES], list(RESISTANCES.values()))
    row, column = np.divmod(np.arange(len(cells)) % side**2, side)
    to_top, to_bottom = (row == 0) / resistance, (row == side - 1) / resistance
    # With the boards end to end, all their equations make one banded system.
    has_neighbour_at = {
        1: column < side - 1,
        side - 1: (row < side - 1) & (column > 0),
        side: row < side - 1,
    }
    bands = np.zeros((side + 1, len(cells)))
    bands[0] = to_top + to_bottom
    for offset, linked in has_neighbour_at.items():
        conductance = linked / (resistance + np.roll(resistance, -offset))
        bands[offset] = -conductance
        bands[0] += conductance + np.roll(conductance, offset)
    voltage = solveh_banded(bands, to_top, lower=True)
    entering = to_top * (1 - voltage)
    in_and_out = entering + to_bottom * voltage
    for offset in has_neighbour_at:
        flow = np.abs(bands[offset] * (voltage - np.roll(voltage, -offset)))
        in_and_out += flow + np.roll(flow, offset)
    totals = entering.reshape(-1, side**2).sum(axis=1)
    shares: NDArray[np.float64] = in_and_out.reshape(-1, side, side) / (2 * totals[:, None, None])
    return np.moveaxis(shares, 0, 2)


PLAYERS: dict[str, Callable[[Boards, int, Generator], Scores]] = {
    "Sampler": _sampler,
    "Pivot": _pivot,
    "Pathfinder": _pathfinder,
    "Circuit": _circuit,
}
