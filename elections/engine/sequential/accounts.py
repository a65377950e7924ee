"""What the rules that decide one round at a time have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from elections.engine.exact import Rational
from elections.engine.sequential.ledger import Ledger
from elections.engine.sequential.rounds import EPSILON, Assembly, Floats, Mask, Sitting


@dataclass(frozen=True)
class Ranking:
    """The alternatives of one round, by position. Those out of the running have the figure NaN."""

    basis: str
    figures: Floats
    lowest_wins: bool
    leaders: list[int]
    """All that are exactly best, in tie order."""
    exact: Mapping[int, Rational] = field(default_factory=dict)
    """For a close call, values whose order is the true one: the greatest is best."""


def rank(
    sitting: Sitting,
    basis: str,
    figures: Floats,
    contenders: Mask,
    merit: Callable[[int], Rational],
    *,
    lowest_wins: bool = False,
) -> Ranking:
    """Where floats leave several contenders, the greatest exact `merit` decides."""
    close = np.flatnonzero(contenders).tolist()
    if len(close) < 2:
        return Ranking(basis, figures, lowest_wins, close)
    # The same supporters make a tie whatever their history, which spares the ledger.
    alike = (sitting.approves[close] == sitting.approves[close[0]]).all()
    exact = {alternative: 0 if alike else merit(alternative) for alternative in close}
    best = max(exact.values())
    leaders = [alternative for alternative in close if exact[alternative] == best]
    figures[leaders] = figures[leaders[0]]
    return Ranking(basis, figures, lowest_wins, leaders, exact)


class Rule(ABC):
    exact = True

    def __init__(self, assembly: Assembly) -> None:
        self.unit = assembly.unit
        self.wins = np.zeros(len(assembly.voters))
        self.attended = np.zeros(len(assembly.voters))

    @abstractmethod
    def ranking(self, sitting: Sitting) -> Ranking:
        """For a round in which somebody approves something."""

    def choose(self, sitting: Sitting, ranking: Ranking) -> int:
        return ranking.leaders[0]

    def settle(self, sitting: Sitting, winner: int) -> None:
        """Record the win of an alternative that has supporters."""
        self.wins[sitting.supporters(winner)[0]] += 1

    def accounts(self, sitting: Sitting) -> Floats:
        return self.wins[sitting.seats]

    def record(self, sitting: Sitting) -> tuple[Floats, Floats]:
        """The rounds won and attended that bear on this one, for each voter present."""
        return self.wins[sitting.seats], self.attended[sitting.seats]


class Majority(Rule):
    def ranking(self, sitting: Sitting) -> Ranking:
        units = sitting.approves @ sitting.units
        leaders = np.flatnonzero(units == units.max()).tolist()
        return Ranking("majority", np.where(units > 0, units / self.unit, np.nan), False, leaders)


class CreditRule(Rule):
    """A rule in which winning costs something.

    A voter's credit is their even share of the cost of the rounds they attended, less what they
    paid, per unit of weight. It starts at zero and stands still while they are away, so coming
    late or staying away earns nothing. The exact ledger is brought up to date only when asked.
    """

    def __init__(self, assembly: Assembly) -> None:
        super().__init__(assembly)
        self.credit = np.zeros(len(assembly.voters))
        self._ledger = Ledger(len(assembly.voters))
        self._unposted: list[Callable[[Ledger], None]] = []
        self._units = np.zeros(len(assembly.voters))
        self._drift = 0.0

    def post(self, entry: Callable[[Ledger], None]) -> None:
        self._unposted.append(entry)

    def ledger(self) -> Ledger:
        for entry in self._unposted:
            entry(self._ledger)
        self._unposted.clear()
        return self._ledger

    def slack(self, sitting: Sitting, amounts: float) -> float:
        """A bound on the error in any weighted sum of credits, through to the end of this round.

        Paying keeps the order and the sum of credits, so it never enlarges their summed error:
        each round adds only its own rounding, of the credits and of other `amounts`.
        """
        earlier = self._units[sitting.seats]
        growth = np.max(sitting.units / np.where(earlier > 0, earlier, np.inf), initial=1)
        size = np.abs(self.credit[sitting.seats]) @ sitting.units + amounts
        rounding = 4 * (len(sitting.seats) + 8) * EPSILON * size
        return min(float(self._drift * growth + rounding), 1e100)

    def note_rounding(self, sitting: Sitting, amounts: float) -> None:
        self._drift = self.slack(sitting, amounts)
        self._units[sitting.seats] = sitting.units
