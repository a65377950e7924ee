"""Shows that Equal Shares picks the same winners for every share in a range.

In a currency such as the rupiah, add1 raises the share millions of times. Each voter's money lies
between what it would be at best and at worst; if one option is the cheapest even at its worst,
it wins throughout. The floats here only ever pass over shares: they decide no winner.
"""

import math

import numpy as np
from numpy.typing import NDArray

from elections.engine.exact import Rational
from elections.engine.plain.election import Election

type Floats = NDArray[np.float64]

# Far more than the rounding of a sum over millions of ballots, and of one subtraction.
SUM_MARGIN, MARGIN = 1e-9, 1e-13


class Bracket:
    def __init__(self, election: Election, options: list[str]) -> None:
        self.election, self.options = election, options
        supporters, weights = election.supporters, np.array(election.weights, float)
        self.ballots = {c: np.array([*supporters[c]]) for c in options}
        self.points = {c: np.array([*supporters[c].values()], float) for c in options}
        self.stakes = {c: self.points[c] * weights[self.ballots[c]] for c in options}
        self.even = {c: float(1 / self.stakes[c].sum()) for c in options}

    def winners(self, lowest: Rational, highest: Rational) -> list[str] | None:
        """None if it cannot tell."""
        election, slack = self.election, float(highest) * MARGIN
        least = np.full(len(election.weights), max(float(lowest) - slack, 0.0))
        most = np.full(len(election.weights), float(highest) + slack)
        winners: list[str] = []
        floors = {c: 1 / election.score[c] for c in self.options}
        while floors := {c: p for c, p in floors.items() if election.may_join(winners, c)}:
            election.deadline.check()
            fresh = set()
            while (best := min(floors, key=floors.__getitem__)) not in fresh:
                fresh.add(best)
                floors[best] = self._price(best, most, 1 - SUM_MARGIN)
            if floors[best] == math.inf:
                break
            ceiling, is_earlier = self._price(best, least, 1 + SUM_MARGIN), True
            if ceiling == math.inf:
                return None
            for rival in floors:
                is_earlier &= rival != best
                if rival != best and floors[rival] <= ceiling:
                    floors[rival] = self._price(rival, most, 1 - SUM_MARGIN)
                    if floors[rival] < ceiling or (is_earlier and floors[rival] == ceiling):
                        return None
            winners.append(best)
            payers, due = self.ballots[best], self.points[best] * float(election.cost[best])
            least[payers] = np.maximum(least[payers] - due * ceiling - slack, 0)
            most[payers] = np.maximum(most[payers] - due * floors[best] + slack, 0)
        return winners

    def _price(self, option: str, money: Floats, leaning: float) -> float:
        """The part of the cost that one point pays, leaning to one side of the true figure."""
        cost, stakes = float(self.election.cost[option]), self.stakes[option]
        for_each_point, even = money[self.ballots[option]] / self.points[option], self.even[option]
        if for_each_point.min() >= even * cost * leaning:
            return even  # With no margin, so that equal scores tie.
        short, payment = -1, 0.0
        while (now_short := int(np.count_nonzero(is_short := for_each_point < payment))) > short:
            if now_short == len(stakes):
                return math.inf
            short = now_short
            paid = float((for_each_point * stakes)[is_short].sum())
            payment = (cost * leaning - paid) / float(stakes[~is_short].sum())
        return max(payment / cost, even)
