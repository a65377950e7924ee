"""Quick runs of Equal Shares that either prove who wins over a range of shares, or give up."""

import math

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.problem import Problem
from elections.engine.profile import Integers
from elections.engine.rules.equal_shares.kernels import IN_DOUBT, run_between
from elections.engine.rules.equal_shares.ledger import contenders

# All the money in a run stays below 2^BITS, and no cost is taken as more than twice that.
BITS = 61


class Bounds:
    def __init__(self, problem: Problem) -> None:
        profile, size = problem.profile, len(problem.ids)
        self.problem = problem
        self.ahead_of = np.zeros((size, size), np.bool_)
        self._options = np.array(contenders(problem), np.int64)
        self._scores = np.array(profile.scores, np.int64)
        self._multiplier = max(profile.voters, int(profile.ballots.points.max(initial=1)))
        self._limits = _whole_limits(problem)
        self._scaled: dict[int, tuple[Rational, Integers]] = {}
        self._money = np.empty((2, len(profile.ballots)), np.int64)
        self._scratch = np.empty(len(profile.ballots), np.int64)
        self._winners = np.empty(size, np.int64)

    def winners(self, least: Rational, most: Rational) -> tuple[int, ...] | None:
        """The winners at every share from `least` to `most`; None where that is not proved."""
        if self._limits is None:
            return None
        scale, costs = self._scale(int(most * self._multiplier + 1).bit_length())
        found = run_between(
            self.problem.profile.support,
            self._options,
            self._scores,
            costs,
            *self._limits,
            int(math.floor(least * scale)),  # noqa: RUF046 - gmpy2 returns its own integers
            int(math.ceil(most * scale)),  # noqa: RUF046
            self._money,
            self._scratch,
            self._winners,
            self.ahead_of,
        )
        return None if found == IN_DOUBT else tuple(self._winners[:found].tolist())

    def _scale(self, bits: int) -> tuple[Rational, Integers]:
        if bits not in self._scaled:
            scale = mpq(2) ** (BITS - bits)
            costs = [min(cost * scale, 2 ** (BITS + 1)) for cost in self.problem.costs]
            rounded = [[int(way(cost)) for cost in costs] for way in (math.floor, math.ceil)]
            self._scaled[bits] = scale, np.array(rounded, np.int64)
        return self._scaled[bits]


def _whole_limits(problem: Problem) -> tuple[Integers, Integers] | None:
    """Each limit's usage and capacity as integers, or None if they do not fit in 64 bits."""
    table = np.zeros((len(problem.limits), len(problem.ids) + 1), np.int64)
    for row, limit in zip(table, problem.limits, strict=True):
        amounts = {**limit.usage, len(problem.ids): limit.capacity}
        unit = math.lcm(*(int(amount.denominator) for amount in amounts.values()))
        if max(amounts.values()) * unit >= 2**BITS:
            return None
        for column, amount in amounts.items():
            row[column] = int(amount * unit)
    return table[:, :-1].copy(), table[:, -1].copy()
