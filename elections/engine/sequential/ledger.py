"""Voters' credit as exact fractions, for the calls that floats cannot make.

Voters with the same history share one number, and all numbers share one denominator, so that no
step takes the common divisor of two long numbers. Amounts passed in and out are `scaled` by that
denominator, and are good until the next change.
"""

import numpy as np
from gmpy2 import mpq, mpz
from numpy.typing import NDArray

from elections.engine.exact import Rational
from elections.engine.sequential.rounds import Floats, Mask, Positions


class Ledger:
    def __init__(self, voters: int) -> None:
        self._group = np.zeros(voters, dtype=np.intp)
        self._numerators = np.array([mpz(0)], dtype=object)
        self._denominator = mpz(1)

    def scaled(self, amount: Rational) -> Rational:
        return mpq(amount) * self._denominator

    def holdings(self, seats: Positions, units: Floats) -> list[tuple[Rational, int]]:
        """The credits among these voters, each with the units that hold it."""
        totals = np.bincount(self._group[seats], weights=units)
        held = np.flatnonzero(totals)
        return list(zip(self._numerators[held], map(int, totals[held]), strict=True))

    def above(self, seats: Positions, amount: Rational) -> Mask:
        groups, members = _renumber(self._group[seats])
        whole = amount.numerator // amount.denominator
        answer: Mask = (self._numerators[groups] > whole)[members]
        return answer

    def add(self, seats: Positions, amount: Rational) -> None:
        whole = self._make_whole(amount)
        groups, members = _renumber(self._group[seats])
        self._regroup(seats, members, self._numerators[groups] + whole)

    def assign(self, seats: Positions, amount: Rational) -> None:
        whole = self._make_whole(amount)
        self._regroup(seats, np.zeros_like(seats), np.array([whole], dtype=object))

    def _make_whole(self, amount: Rational) -> Rational:
        if amount.denominator > 1:
            self._numerators *= amount.denominator
            self._denominator *= amount.denominator
        return amount.numerator

    def _regroup(
        self, seats: Positions, members: Positions, numerators: NDArray[np.object_]
    ) -> None:
        self._group[seats] = len(self._numerators) + members
        used, self._group = _renumber(self._group)
        self._numerators = np.concatenate([self._numerators, numerators])[used]


def _renumber(groups: Positions) -> tuple[Positions, Positions]:
    """`np.unique` with its inverse, without the sorting."""
    used = np.bincount(groups) > 0
    return np.flatnonzero(used), (np.cumsum(used) - 1)[groups]
