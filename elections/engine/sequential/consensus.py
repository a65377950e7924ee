"""Perpetual consensus: weight grows by 1 a round, and winners pay for everyone's growth."""

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.sequential.accounts import CreditRule, Ranking, rank
from elections.engine.sequential.ledger import Ledger
from elections.engine.sequential.rounds import EPSILON, Assembly, Floats, Sitting


class Consensus(CreditRule):
    """A voter's weight is 1 plus their credit."""

    def __init__(self, assembly: Assembly) -> None:
        super().__init__(assembly)
        # Payers are known exactly, so one voter's rounding never reaches another.
        self._error_each = 0.0

    def ranking(self, sitting: Sitting) -> Ranking:
        scores = sitting.approves @ (np.maximum(self.accounts(sitting), 0) * sitting.units)
        rounding = (len(sitting.seats) + 8) * EPSILON * scores.max()
        slack = self._error_each * sitting.units.sum() + rounding
        supported = sitting.approves.any(axis=1)
        return rank(
            sitting,
            "consensus",
            np.where(supported, scores / self.unit, np.nan),
            supported & (scores >= scores.max() - 2 * slack),
            lambda alternative: self._exact_score(sitting, alternative),
        )

    def settle(self, sitting: Sitting, winner: int) -> None:
        super().settle(sitting, winner)
        weights, row = self.accounts(sitting), sitting.approves[winner]
        paying = row & (weights > 0)
        unsure = row & (np.abs(weights) <= self._error_each)
        if unsure.any():
            ledger = self.ledger()
            paying[unsure] = ledger.above(sitting.seats[unsure], ledger.scaled(-1))
        price = mpq(int(sitting.units.sum()), int(sitting.units @ paying) or 1)
        self.credit[sitting.seats] += 1 - float(price) * paying
        self._error_each += 4 * EPSILON * (float(np.abs(weights).max()) + float(price) + 2)

        def entry(ledger: Ledger) -> None:
            ledger.add(sitting.seats[paying], ledger.scaled(-price))
            ledger.add(sitting.seats, ledger.scaled(1))

        self.post(entry)

    def accounts(self, sitting: Sitting) -> Floats:
        return 1 + self.credit[sitting.seats]

    def _exact_score(self, sitting: Sitting, alternative: int) -> Rational:
        ledger = self.ledger()
        one = ledger.scaled(1).numerator
        holdings = ledger.holdings(*sitting.supporters(alternative))
        return sum((one + credit) * units for credit, units in holdings if credit > -one)
