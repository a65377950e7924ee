"""Phragmén's rule: a decision is a load on its supporters, and the lowest resulting load wins."""

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.sequential.accounts import CreditRule, Ranking, rank
from elections.engine.sequential.ledger import Ledger
from elections.engine.sequential.rounds import Assembly, Floats, Mask, Sitting


class Phragmen(CreditRule):
    """A load is the average load less the voter's credit, so the highest `floor` of credit to
    which supporters must come down is the lowest load."""

    def __init__(self, assembly: Assembly) -> None:
        super().__init__(assembly)
        self.average_load = 0.0

    def cost(self, sitting: Sitting) -> Rational:
        return mpq(self.unit)

    def ranking(self, sitting: Sitting) -> Ranking:
        return self.by_load(sitting, "phragmen", self.slack(sitting, self.unit))

    def by_load(self, sitting: Sitting, basis: str, slack: float) -> Ranking:
        cost = self.cost(sitting)
        floors, lowest, highest = self._floors(
            sitting, sitting.approves, float(cost), float(cost) + slack, float(cost) - slack
        )
        supported = sitting.approves.any(axis=1)
        return rank(
            sitting,
            basis,
            np.where(supported, self.average_load - floors, np.nan),
            supported & (highest >= lowest[supported].max()),
            lambda alternative: _exact_floor(self.ledger(), sitting, alternative, cost),
            lowest_wins=True,
        )

    def settle(self, sitting: Sitting, winner: int) -> None:
        super().settle(sitting, winner)
        self.charge(sitting, winner)
        share = self.cost(sitting) / int(sitting.units.sum())
        self.credit[sitting.seats] += float(share)
        self.average_load += float(share)
        self.post(lambda ledger: ledger.add(sitting.seats, ledger.scaled(share)))

    def charge(self, sitting: Sitting, winner: int) -> None:
        self.note_rounding(sitting, self.unit)
        self.spread_load(sitting, winner)

    def spread_load(self, sitting: Sitting, winner: int) -> None:
        cost = self.cost(sitting)
        seats = sitting.supporters(winner)[0]
        [floor] = self._floors(sitting, sitting.approves[[winner]], float(cost))
        self.credit[seats] = np.minimum(self.credit[seats], floor)

        def entry(ledger: Ledger) -> None:
            seats = sitting.supporters(winner)[0]
            exact = _exact_floor(ledger, sitting, winner, cost)
            ledger.assign(seats[ledger.above(seats, exact)], exact)

        self.post(entry)

    def accounts(self, sitting: Sitting) -> Floats:
        return np.maximum(self.average_load - self.credit[sitting.seats], 0)

    def _floors(self, sitting: Sitting, approves: Mask, *costs: float) -> list[Floats]:
        """For each cost and alternative: the best that any number of the richest can do."""
        credit = self.credit[sitting.seats]
        order = np.argsort(-credit)
        units = approves.take(order, axis=1) * sitting.units[order]
        held, sharing = np.cumsum(units * credit[order], axis=1), np.cumsum(units, axis=1)
        held[sharing == 0] = -np.inf
        np.maximum(sharing, 1, out=sharing)
        return [((held - cost) / sharing).max(axis=1) for cost in costs]


def _exact_floor(ledger: Ledger, sitting: Sitting, alternative: int, cost: Rational) -> Rational:
    left, sharing = -ledger.scaled(cost), 0
    for credit, units in sorted(ledger.holdings(*sitting.supporters(alternative)), reverse=True):
        if sharing and credit * sharing <= left:
            break
        left += credit * units
        sharing += units
    return left / sharing
