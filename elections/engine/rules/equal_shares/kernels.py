"""The compiled inner loops of Equal Shares.

`run_between` counts in 64-bit integers, so sums are exact and each division is rounded the safe
way. It carries the least and the most that each voter can hold. While the order of winners is
fixed, more money never leaves anyone with less, so the two enclose the exact count at every
share between the two it starts from. It answers only when the enclosure decides every round.
"""

import numpy as np
from numba import int64
from numpy.typing import NDArray

from elections.engine.compiling import FLAGS, LONGS, SHORTS, SUPPORT, TABLE, compiled
from elections.engine.profile import Flags, Indices, Integers, Support

LEAST, MOST = 0, 1
UNAFFORDABLE = -1
IN_DOUBT = -1
# Covers the three roundings made in turning a payment and a cost into a float ratio.
MARGIN = 1e-14


@compiled(LONGS, SHORTS, SHORTS, LONGS, SHORTS, int64)
def points_given(
    starts: Integers, choices: Indices, points: Indices, weights: Integers, rows: Indices, size: int
) -> Integers:
    """For each option, the points that it has from these ballots."""
    given = np.zeros(size, np.int64)
    for row in rows:
        for entry in range(starts[row], starts[row + 1]):
            given[choices[entry]] += weights[row] * points[entry]
    return given


@compiled(SUPPORT, int64, TABLE, int64, int64, int64, int64, LONGS)
def _payment(
    support: Support,
    option: int,
    money: Integers,
    side: int,
    cost: int,
    payment: int,
    ceiling: int,
    scratch: Integers,
) -> tuple[int, int]:
    """A bound on the payment per point that covers `cost`, and the points of voters with money.

    From the MOST money it is a lower bound; from the LEAST, an upper one. It rises from `payment`
    as voters who cannot pay that much give what they have and leave the rest to the others.
    """
    span = slice(support.starts[option], support.starts[option + 1])
    rows, points, weights = support.ballots[span], support.points[span], support.weights[span]
    purse, held = money[side], scratch[: len(rows)]
    # Gathered once, and summed without branches, so that the passes use vector instructions.
    for i in range(len(rows)):
        held[i] = purse[np.uint32(rows[i])]
    while True:
        solvent = paying = given = 0
        for i in range(len(held)):
            stake, poor = weights[i] * points[i], held[i] < payment * points[i]
            solvent += stake if held[i] > 0 else 0
            paying += 0 if poor else stake
            given += held[i] * weights[i] if poor else 0
        if paying == 0:
            return (payment if given >= cost else UNAFFORDABLE), solvent
        rounding = paying - 1 if side == LEAST else 0
        needed = min((cost - given + rounding) // paying, ceiling)
        if needed <= payment:
            return payment, solvent
        payment = needed


@compiled(SUPPORT, int64, TABLE, int64, int64)
def _pay(support: Support, option: int, money: Integers, least: int, most: int) -> bool:
    """Charge an option's supporters. True if all who may have money can surely pay in full."""
    span = slice(support.starts[option], support.starts[option + 1])
    rows, points = support.ballots[span], support.points[span]
    low, high = money[LEAST], money[MOST]
    short = 0
    for i in range(len(rows)):
        row = np.uint32(rows[i])
        remains = low[row] - most * points[i]
        short += (remains < 0) & (high[row] > 0)
        low[row] = max(remains, 0)
        high[row] = max(high[row] - least * points[i], 0)
    return short == 0


@compiled(SUPPORT, LONGS, LONGS, TABLE, TABLE, LONGS, int64, int64, TABLE, LONGS, LONGS, FLAGS)
def run_between(
    support: Support,
    options: Integers,
    scores: Integers,
    costs: Integers,
    usage: Integers,
    capacity: Integers,
    least_share: int,
    most_share: int,
    money: Integers,
    scratch: Integers,
    winners: Integers,
    ahead_of: Flags,
) -> int:
    """Write the winners, in order, for all shares in a range, and return their number or IN_DOUBT.

    `options` are in tie order. `ahead_of[a, b]` is set where a may have beaten b by that order.
    """
    money[LEAST, :], money[MOST, :] = least_share, most_share
    size, ceiling = len(options), most_share + 1
    room = capacity.copy()
    payments = np.zeros(size, np.int64)
    # A price (payment per point, over cost) is never below 1 / the points of voters with money,
    # and is just that when they all pay in full. Such prices are compared as integers.
    solvent = np.zeros(size, np.int64)
    prices: NDArray[np.float64] = np.zeros(size)
    for c in range(size):
        solvent[c] = scores[options[c]]
        prices[c] = 1.0 / solvent[c]
        payments[c] = min(costs[LEAST, options[c]] // solvent[c], ceiling)
    checked_in = np.full(size, -1, np.int64)
    won_in_full_at = np.zeros(size, np.int64)
    level = [(0, 0, 0)][:0]

    def update(c: int, round_: int) -> None:
        option = options[c]
        checked_in[c] = round_
        payment, solvent[c] = _payment(
            support, option, money, MOST, costs[LEAST, option], payments[c], ceiling, scratch
        )
        payments[c] = payment
        if payment == UNAFFORDABLE or solvent[c] == 0:
            prices[c] = np.inf
        else:
            prices[c] = max(1.0 / solvent[c], payment / costs[MOST, option] * (1 - MARGIN))

    found = 0
    while True:
        best = -1
        for c in range(size):
            if prices[c] < (np.inf if best < 0 else prices[best]):
                best = c
        if best < 0:
            break
        option = options[best]
        for limit in range(len(room)):
            if usage[limit, option] > room[limit]:
                prices[best] = np.inf
        if prices[best] == np.inf:
            continue
        if checked_in[best] != found:
            update(best, found)
            continue

        most, _solvent = _payment(
            support, option, money, LEAST, costs[MOST, option], payments[best], ceiling, scratch
        )
        if most == UNAFFORDABLE or costs[LEAST, option] == 0:
            return IN_DOUBT
        highest = most / costs[LEAST, option] * (1 + MARGIN)
        prices[best] = np.inf
        for c in range(size):
            if prices[c] <= highest and checked_in[c] != found:
                update(c, found)
        in_full = _pay(support, option, money, payments[best], most)
        for c in range(size):
            if prices[c] <= highest:
                if not in_full or (solvent[c], -c) > (solvent[best], -best):
                    return IN_DOUBT
                if solvent[c] == solvent[best]:
                    level.append((best, c, solvent[c]))
        won_in_full_at[best] = solvent[best] if in_full else 0
        for limit in range(len(room)):
            room[limit] -= usage[limit, option]
        winners[found] = option
        found += 1

    for first, second, points in level:
        if won_in_full_at[second] != points:
            ahead_of[options[first], options[second]] = True
    return found
