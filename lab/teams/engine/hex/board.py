"""Hex boards, many at once, seen by the side to move: it joins the top row to the bottom.

An array's first two axes are rows and columns. The others hold separate boards.
"""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Boards = NDArray[np.int8]

OWN, EMPTY, OTHER = 1, 0, -1
NEIGHBOURS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))


def turned(boards: Boards) -> Boards:
    """As the other side sees them."""
    return -boards.swapaxes(0, 1)


def upside_down[T: np.generic](cells: NDArray[T]) -> NDArray[T]:
    """Half a turn, which keeps neighbours together as a mirror would not."""
    return cells[::-1, ::-1]


def _bordered(like: NDArray[Any], fill: int) -> tuple[NDArray[Any], list[NDArray[Any]]]:
    """An array with a border around the board, and six views of each cell's neighbours."""
    side = len(like)
    whole = np.full((side + 2, side + 2, *like.shape[2:]), fill, like.dtype)
    return whole, [whole[1 + r : 1 + r + side, 1 + c : 1 + c + side] for r, c in NEIGHBOURS]


def touching_top[T: (np.bool_, np.uint64)](stones: NDArray[T]) -> NDArray[T]:
    """The cells next to the top edge, or to a chain of stones from it. Each bit is a board."""
    whole, neighbours = _bordered(stones, 0)
    whole[0] = ~whole[0]
    joined, touching = whole[1:-1, 1:-1], np.zeros_like(stones)
    while True:
        for neighbour in neighbours:
            touching |= neighbour
        grown = touching & stones
        if np.array_equal(grown, joined):
            return touching
        joined[...] = grown


def is_joined[T: (np.bool_, np.uint64)](stones: NDArray[T]) -> NDArray[T]:
    return np.asarray(np.bitwise_or.reduce((touching_top(stones) & stones)[-1], axis=0))


def costs_from_top(costs: NDArray[np.int16]) -> NDArray[np.int16]:
    """The cheapest way from the top edge to each cell, with the cell's own cost."""
    whole, neighbours = _bordered(costs, np.iinfo(np.int16).max // 2)
    whole[0] = 0
    known = whole[1:-1, 1:-1]
    while True:
        shorter = np.minimum(known, reduce(np.minimum, neighbours) + costs)
        if np.array_equal(shorter, known):
            return np.asarray(shorter)
        known[...] = shorter
