"""The method of equal shares: everyone has 1 to spend, and the lowest highest payment wins."""

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.sequential.accounts import Ranking, rank
from elections.engine.sequential.ledger import Ledger
from elections.engine.sequential.phragmen import Phragmen
from elections.engine.sequential.rounds import Assembly, Floats, Mask, Sitting


class EqualShares(Phragmen):
    """Money is the even share of the rounds to come, plus credit. A round that nobody can afford
    is decided by Phragmén's rule, with what each has spent as their load."""

    def __init__(self, assembly: Assembly, horizon: int) -> None:
        super().__init__(assembly)
        self.horizon = horizon
        self.unspent = mpq(1)

    def cost(self, sitting: Sitting) -> Rational:
        return mpq(int(sitting.units.sum()), self.horizon)

    def ranking(self, sitting: Sitting) -> Ranking:
        cost, slack = self.cost(sitting), self._slack(sitting)
        affordable = self._affordable(sitting)
        if not affordable.any():
            return self.by_load(sitting, "completion", slack)
        prices, lowest, highest = self._prices(
            sitting, sitting.approves, float(cost), float(cost) - slack, float(cost) + slack
        )
        return rank(
            sitting,
            "mes",
            np.where(affordable, prices, np.nan),
            affordable & (lowest <= highest[affordable].min()),
            lambda option: -_exact_price(self.ledger(), sitting, option, cost, self.unspent),
            lowest_wins=True,
        )

    def charge(self, sitting: Sitting, winner: int) -> None:
        affordable = self._affordable(sitting)[winner]
        self.note_rounding(sitting, 2 * sitting.units.sum())
        if affordable:
            self._pay(sitting, winner)
        else:
            self.spread_load(sitting, winner)
        self.unspent -= mpq(1, self.horizon)

    def accounts(self, sitting: Sitting) -> Floats:
        return float(self.unspent) + self.credit[sitting.seats]

    def _slack(self, sitting: Sitting) -> float:
        return self.slack(sitting, 2 * sitting.units.sum())

    def _pay(self, sitting: Sitting, winner: int) -> None:
        cost, unspent = self.cost(sitting), self.unspent
        row = sitting.approves[winner]
        [price] = self._prices(sitting, sitting.approves[[winner]], float(cost))
        self.credit[sitting.seats[row]] -= np.clip(self.accounts(sitting)[row], 0, price)

        def entry(ledger: Ledger) -> None:
            exact = _exact_price(ledger, sitting, winner, cost, unspent)
            seats = sitting.supporters(winner)[0]
            seats = seats[ledger.above(seats, ledger.scaled(-unspent))]
            rich = ledger.above(seats, exact - ledger.scaled(unspent))
            ledger.add(seats[rich], -exact)
            ledger.assign(seats[~rich], ledger.scaled(-unspent))

        self.post(entry)

    def _affordable(self, sitting: Sitting) -> Mask:
        cost = self.cost(sitting)
        money = np.maximum(self.accounts(sitting), 0)
        spare = sitting.approves @ (money * sitting.units) - float(cost)
        affordable: Mask = spare > 0
        for option in np.flatnonzero(np.abs(spare) <= self._slack(sitting)).tolist():
            ledger = self.ledger()
            purses = _purses(ledger, sitting, option, self.unspent)
            affordable[option] = sum(has * units for has, units in purses) >= ledger.scaled(cost)
        return affordable

    def _prices(self, sitting: Sitting, approves: Mask, *costs: float) -> list[Floats]:
        """For each cost and alternative: what the rest pay once the poorest have given all."""
        money = np.maximum(self.accounts(sitting), 0)
        order = np.argsort(money)
        units = approves.take(order, axis=1) * sitting.units[order]
        held = units * money[order]
        given = np.cumsum(held, axis=1) - held
        rest = np.cumsum(units[:, ::-1], axis=1)[:, ::-1]
        given[rest == 0] = np.inf
        return [((cost - given) / np.maximum(rest, 1)).max(axis=1) for cost in costs]


def _purses(
    ledger: Ledger, sitting: Sitting, alternative: int, unspent: Rational
) -> list[tuple[Rational, int]]:
    even = ledger.scaled(unspent)
    holdings = sorted(ledger.holdings(*sitting.supporters(alternative)))
    return [(even + credit, units) for credit, units in holdings if credit > -even]


def _exact_price(
    ledger: Ledger, sitting: Sitting, alternative: int, cost: Rational, unspent: Rational
) -> Rational:
    purses = _purses(ledger, sitting, alternative, unspent)
    owed, sharing = ledger.scaled(cost), sum(units for _money, units in purses)
    for money, units in purses:
        if money * sharing >= owed:
            break
        owed -= money * units
        sharing -= units
    return owed / sharing
