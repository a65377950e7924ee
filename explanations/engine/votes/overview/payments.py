"""Who paid what for each winner, in exact fractions, from the ballots and the count's steps.

This shares no arithmetic with the rules, so that it can check them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.profile import Indices, Integers, Profile
from elections.engine.result import Count


@dataclass(frozen=True)
class Payment:
    """Each voter of ballot `rows[i]` paid `amounts[amount_of[i]]` towards the option."""

    option: str
    rows: Indices
    amount_of: Integers
    amounts: list[Rational]


class Spending:
    """Each voter of ballot `b` has so far paid `totals[total_of[b]]`."""

    def __init__(self, profile: Profile) -> None:
        self.total_of = np.zeros(len(profile.ballots), np.int64)
        self.totals = [mpq(0)]

    def alike(
        self, rows: Indices, kinds: Indices | Integers
    ) -> tuple[list[tuple[Rational, int]], Integers]:
        """Each pair of a total so far and a kind among these ballots, and which each ballot has."""
        base = int(kinds.max(initial=0)) + 1
        keys, pair_of = np.unique(self.total_of[rows] * base + kinds, return_inverse=True)
        return [(self.totals[key // base], key % base) for key in keys.tolist()], pair_of

    def add(self, payment: Payment) -> None:
        pairs, pair_of = self.alike(payment.rows, payment.amount_of)
        # Voters who end with the same total share it again, which keeps the table short.
        places: dict[Rational, int] = {}
        place_of = [places.setdefault(t + payment.amounts[k], len(places)) for t, k in pairs]
        self.total_of[payment.rows] = len(self.totals) + np.array(place_of, np.int64)[pair_of]
        self.totals += places


def weighted_sum(amounts: list[Rational], amount_of: Integers, weights: Integers) -> Rational:
    used, place = np.unique(amount_of, return_inverse=True)
    voters = np.bincount(place, weights).tolist()
    return sum((amounts[i] * int(n) for i, n in zip(used.tolist(), voters, strict=True)), mpq(0))


def has_payments(count: Count) -> bool:
    return count.share is not None or count.method.rule == "phragmen"


def payments_of(profile: Profile, count: Count) -> Iterator[Payment]:
    """Under Equal Shares a voter pays the step's price, or all they have. Under Phragmén they
    pay all that they have saved. Other winners have no payments."""
    share, spending = mpq(count.share or 0), Spending(profile)
    for step in count.steps:
        if step.outcome != "won" or step.value is None or step.stage not in ("shares", "phragmen"):
            continue
        rows, points, _weights = profile.support.of(profile.positions[step.option])
        pairs, pair_of = spending.alike(rows, points)
        value = mpq(step.value)
        if step.stage == "shares":
            amounts = [min(share - spent, value * given) for spent, given in pairs]
        else:
            amounts = [share + value - spent for spent, _given in pairs]
        payment = Payment(step.option, rows, pair_of, amounts)
        spending.add(payment)
        yield payment
