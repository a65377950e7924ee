"""An upper bound on the score of any way to fill the remaining seats.

Put any price on each ballot: no committee scores more than what voters would gain by buying
winners at their price, plus the takings of the best-paid candidates. Good prices make this
Lagrangian bound as tight as the linear relaxation.
"""

import numpy as np
from numba import float64, int64
from numpy.typing import NDArray

from elections.engine.compiling import FLOATS, LONGS, SUPPORT, compiled
from elections.engine.profile import Integers, Support

type Floats = NDArray[np.float64]

MOMENTUM, SLOWING, OVERSHOOT = 0.6, 0.9, 1.05


@compiled(SUPPORT, LONGS, int64)
def among(support: Support, options: Integers, ballots: int) -> Integers:
    """For each ballot, how many of these options it chose."""
    found = np.zeros(ballots, np.int64)
    for option in options:
        for entry in range(support.starts[option], support.starts[option + 1]):
            found[support.ballots[entry]] += 1
    return found


@compiled(SUPPORT, FLOATS, FLOATS, LONGS, LONGS, int64, FLOATS, float64, int64)
def lowest_bound(
    support: Support,
    weights: Floats,
    gains: Floats,
    members: Integers,
    free: Integers,
    seats: int,
    start: Floats,
    needed: float,
    rounds: int,
) -> tuple[float, Floats, Floats]:
    """Move prices by subgradient steps until the bound is below `needed` or the rounds are up.

    Returns the lowest bound, with the takings of each free candidate and the prices behind it.
    """
    size = len(weights)
    have, on_offer = among(support, members, size), among(support, free, size)
    score = 0.0
    for b in range(size):
        for nth in range(have[b]):
            score += gains[nth] * weights[b]
    prices, direction, wanted = start.copy(), np.zeros(size), np.zeros(size, np.int64)
    best, pace = (np.inf, np.zeros(len(free)), start), 1.0

    for _round in range(rounds):
        bound = score
        for b in range(size):
            most = min(on_offer[b], seats)
            prices[b] = min(max(prices[b], gains[have[b] + most]), gains[have[b]])
            wanted[b] = 0
            while wanted[b] < most and gains[have[b] + wanted[b]] > prices[b]:
                bound += (gains[have[b] + wanted[b]] - prices[b]) * weights[b]
                wanted[b] += 1
        takings = np.zeros(len(free))
        for i in range(len(free)):
            for entry in range(support.starts[free[i]], support.starts[free[i] + 1]):
                takings[i] += prices[support.ballots[entry]] * support.weights[entry]
        rest, best_paid = takings.copy(), np.empty(seats, np.int64)
        for seat in range(seats):
            top = rest.argmax()
            bound += rest[top]
            rest[top], best_paid[seat] = -1.0, free[top]
        if bound < best[0]:
            best = bound, takings, prices.copy()
        else:
            pace *= SLOWING

        given, norm = among(support, best_paid, size), 0.0
        for b in range(size):
            direction[b] = given[b] - wanted[b] + MOMENTUM * direction[b]
            edge = have[b] + min(on_offer[b], seats) if direction[b] > 0 else have[b]
            if prices[b] == gains[edge]:
                direction[b] = 0.0
            norm += direction[b] ** 2 * weights[b]
        if bound < needed or norm == 0:
            break
        for b in range(size):
            prices[b] -= direction[b] * pace * OVERSHOOT * (bound - needed) / norm
    return best
