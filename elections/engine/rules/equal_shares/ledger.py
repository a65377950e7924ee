"""One exact run of Equal Shares.

A voter who has not run out holds their share less, for each winner, their points times its
payment. So the payments alone are the exact state, and what any group holds is a short sum with
integer coefficients. Floats only sort voters into those who can pay and those who cannot; a
voter too close to call is worked out in fractions.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from gmpy2 import mpq
from numpy.typing import NDArray

from elections.engine.exact import Rational
from elections.engine.problem import Problem
from elections.engine.profile import Flags, Indices, Integers
from elections.engine.rules.equal_shares.kernels import points_given
from elections.engine.turns import Move, Turn, lowest, without

# As a part of the share. Each round adds under 4e-16 of error, so this covers 250,000 rounds.
TOLERANCE = 1e-10

type Trace = list[tuple[int, ...]]


def contenders(problem: Problem) -> list[int]:
    """Equal Shares leaves out options that have no votes or cost nothing."""
    return [c for c in problem.eligible if problem.profile.votes[c] and problem.costs[c]]


@dataclass(frozen=True)
class Ledger:
    problem: Problem
    share: Rational
    payments: Mapping[int, Rational]
    """For each winner so far, what a supporter with enough money paid per point."""
    money: NDArray[np.float64]
    """Roughly what each ballot still holds, as a part of the share."""
    drained: Flags
    """The ballots that met a payment they could not make in full."""

    @classmethod
    def opening(cls, problem: Problem, share: Rational) -> "Ledger":
        size = len(problem.profile.ballots)
        return cls(problem, mpq(share), {}, np.ones(size), np.zeros(size, np.bool_))

    def held(self, rows: Indices) -> Rational:
        """Exactly what the voters of these ballots hold between them."""
        ballots = self.problem.profile.ballots
        rows = rows[~self.drained[rows]]
        columns = ballots.starts, ballots.choices, ballots.points, ballots.weights
        given = points_given(*columns, rows, len(self.problem.ids)).tolist()
        paid = sum(payment * given[c] for c, payment in self.payments.items() if given[c])
        return self.share * int(ballots.weights[rows].sum()) - paid

    def held_by_one(self, row: int) -> Rational:
        if self.drained[row]:
            return mpq(0)
        ballots = self.problem.profile.ballots
        span = slice(ballots.starts[row], ballots.starts[row + 1])
        marks = zip(ballots.choices[span].tolist(), ballots.points[span].tolist(), strict=True)
        return self.share - sum(self.payments.get(c, 0) * points for c, points in marks)

    def short_of(self, payment: Rational, rows: Indices, points: Indices) -> Flags:
        """Which of these ballots hold less than `payment` per point."""
        spare = self.money[rows] - float(payment / self.share) * points
        short: Flags = spare < 0
        for i in np.flatnonzero(np.abs(spare) < TOLERANCE).tolist():
            short[i] = self.held_by_one(rows[i]) < payment * int(points[i])
        return short

    def payment(self, option: int, trace: Trace | None = None) -> Rational | None:
        """The least payment per point that covers an option's cost, if its supporters have it."""
        problem = self.problem
        needed, voters = problem.costs[option], problem.profile.votes[option]
        if needed > self.share * voters:
            return None
        rows, points, weights = problem.profile.support.of(option)
        if (self.money[rows] * weights).sum() + 1e-6 * voters < float(needed / self.share):
            return None
        solvent = ~self.drained[rows]
        rows, points, stakes = rows[solvent], points[solvent], (points * weights)[solvent]
        with_money = len(rows)
        while len(rows):
            payment = needed / int(stakes.sum())
            short = self.short_of(payment, rows, points)
            if not short.any():
                if trace is not None:
                    trace.append((option, with_money, len(rows)))
                return payment
            needed -= self.held(rows[short])
            rows, points, stakes = rows[~short], points[~short], stakes[~short]
        return None

    def after(self, option: int, payment: Rational) -> "Ledger":
        rows, points, _weights = self.problem.profile.support.of(option)
        money, drained = self.money.copy(), self.drained.copy()
        short = self.short_of(payment, rows, points)
        drained[rows[short]] = True
        money[rows] = np.where(short, 0, money[rows] - float(payment / self.share) * points)
        return Ledger(self.problem, self.share, {**self.payments, option: payment}, money, drained)

    def purses(self) -> tuple[Integers, list[Rational]]:
        """Ballot `b` holds exactly `amounts[purse_of[b]]`: returns `purse_of` and `amounts`."""
        purse_of = np.zeros(len(self.money), np.int64)
        for option in self.payments:
            rows, points, _weights = self.problem.profile.support.of(option)
            split = purse_of * (int(points.max()) + 1)
            split[rows] += points
            purse_of = np.unique(split, return_inverse=True)[1]
        examples = np.unique(purse_of, return_index=True)[1]
        return purse_of, [self.held_by_one(row) for row in examples.tolist()]


def spend_shares(
    problem: Problem,
    share: Rational,
    afterwards: Callable[[Ledger], Turn] | None = None,
    trace: Trace | None = None,
) -> Turn:
    """Fund, round by round, the option that asks least of its supporters per unit of cost.

    `trace` collects who could pay for what. If two shares leave the same trace, every amount is
    linear between them, so each share between gives the same winners.
    """

    def turn(ledger: Ledger, bounds: dict[int, Rational]) -> list[Move]:
        def price(option: int) -> Rational | None:
            if trace is not None:
                trace.append((option,))
            if problem.blocked(ledger.payments, option):
                return None
            payment = ledger.payment(option, trace)
            return None if payment is None else payment / problem.costs[option]

        level, bounds = lowest(bounds, price, problem)
        if trace is not None:
            trace.append((-1, *level))
        if not level and afterwards:
            return afterwards(ledger)()
        payments = {option: bounds[option] * problem.costs[option] for option in level}

        def then(option: int) -> list[Move]:
            return turn(ledger.after(option, payments[option]), without(bounds, option))

        return [Move("shares", c, "won", payments[c], partial(then, c)) for c in level]

    prices = {c: mpq(1, problem.profile.scores[c]) for c in contenders(problem)}
    return partial(turn, Ledger.opening(problem, share), prices)
