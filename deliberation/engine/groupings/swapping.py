"""Annealing a plan by swapping two people within a round.

A pair that meets m times costs m(m − 1)/2. Summed over pairs, that is the number of pairs in each
cell of each table that crosses one round's groups with another's. A trait is like a round that
cannot change. So a swap is priced from four cells a table, however large the groups are.
"""

import math

import numpy as np
from numba import float64, int16, int64
from numpy.typing import NDArray

from deliberation.engine.groupings.crowd import Numbers
from elections.engine.compiling import LONGS, TABLE, compiled

type Small = NDArray[np.int16]


@compiled(TABLE, int16[:, :, ::1], TABLE, TABLE, int16[:, ::1], LONGS, *[int64] * 3, float64)
def swap(
    cells: Numbers,
    crossed: Small,
    seated: Numbers,
    bounds: Numbers,
    met: Small,
    weights: Numbers,
    excess: int,
    steps: int,
    seed: int,
    heat: float,
) -> int:
    """Try swaps at one temperature, in place. Returns the cost left above its floor.

    `cells[person, column]` numbers the groups of all rounds, then the values of all traits, in one
    series; `crossed[round, group, cell]` counts the people in both. `seated[round]` lists people
    group by group, and group g is at `bounds[round, g]` up to `bounds[round, g + 1]`.
    """
    rounds, groups, _ = crossed.shape
    people, columns = cells.shape
    state = seed
    for _ in range(steps):
        if excess <= 0:
            break
        # One step of a 64-bit congruential generator gives all three choices.
        state = state * 6364136223846793005 + 1442695040888963407
        now = (((state >> 52) & 0xFFF) * rounds) >> 12
        here = (((state >> 32) & 0xFFFFF) * people) >> 20
        there = (((state >> 12) & 0xFFFFF) * people) >> 20
        one, other = seated[now, here], seated[now, there]
        first, second = cells[one, now] - now * groups, cells[other, now] - now * groups
        if first == second:
            continue
        change = 0
        for column in range(columns):
            mine, theirs = cells[one, column], cells[other, column]
            if column != now and mine != theirs:
                joined = crossed[now, second, mine] + crossed[now, first, theirs]
                left = crossed[now, first, mine] + crossed[now, second, theirs]
                change += weights[column] * (joined - left + 2)
        if met.shape[0]:
            for place in range(bounds[now, first], bounds[now, first + 1]):
                change += met[other, seated[now, place]] - met[one, seated[now, place]]
            for place in range(bounds[now, second], bounds[now, second + 1]):
                change += met[one, seated[now, place]] - met[other, seated[now, place]]
            change -= 2 * met[one, other]
        if change > 0:
            if change > 16 * heat:
                continue
            state = state * 6364136223846793005 + 1442695040888963407
            if (state >> 34) & 0x3FFFFFFF >= math.exp(-change / heat) * 0x40000000:
                continue
        excess += change
        seated[now, here], seated[now, there] = other, one
        for person, old, new in ((one, first, second), (other, second, first)):
            for column in range(columns):
                if column != now:
                    cell = cells[person, column]
                    crossed[now, old, cell] -= 1
                    crossed[now, new, cell] += 1
                    if column < rounds:
                        crossed[column, cell - column * groups, now * groups + old] -= 1
                        crossed[column, cell - column * groups, now * groups + new] += 1
            cells[person, now] = now * groups + new
    return excess
