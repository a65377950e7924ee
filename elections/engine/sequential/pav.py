"""Proportional approval voting: the decisions with the greatest sum of harmonic numbers."""

from collections.abc import Mapping

import numpy as np
from gmpy2 import mpq

from elections.engine.exact import Rational
from elections.engine.sequential.accounts import Ranking, Rule, rank
from elections.engine.sequential.pav_search import best_agenda
from elections.engine.sequential.rounds import EPSILON, Assembly, Floats, Sitting

SPARE_SWEEPS = 30
"""For this many passes over the rounds, local search also takes gains below the least gain."""


class Pav(Rule):
    """A voter counts in proportion to the rounds they attended. Otherwise a latecomer, having won
    nothing, would outweigh everyone else."""

    def __init__(self, assembly: Assembly, kept: Mapping[int, int | None]) -> None:
        super().__init__(assembly)
        sittings = assembly.sittings
        self.rounds = len(sittings)
        self.stakes = np.zeros(len(assembly.voters))
        self.all_wins = np.zeros(len(assembly.voters))
        self.all_attended = np.zeros(len(assembly.voters))
        self.choices: dict[Sitting, int] = {}
        for number, sitting in enumerate(sittings):
            self.stakes[sitting.seats] += sitting.units
            self.all_attended[sitting.seats] += 1
            if (choice := kept.get(number)) is not None:
                self._choose(sitting, choice)
        open_ = [s for n, s in enumerate(sittings) if n not in kept and s.approves.any()]
        if not open_:
            return
        earlier = self.all_wins.copy()
        self._search_locally(open_)
        best = best_agenda(open_, self.stakes, earlier, self.all_wins)
        self.exact = best is not None
        if best is not None:
            for sitting, choice in zip(open_, best, strict=True):
                self._choose(sitting, choice)

    def ranking(self, sitting: Sitting) -> Ranking:
        gains = self._gains(sitting)
        close = gains >= gains.max() * (1 - 2 * (len(sitting.seats) + 8) * EPSILON)
        figures = np.where(gains > 0, gains / (self.unit * self.rounds), np.nan)
        return rank(
            sitting, "pav", figures, close, lambda option: self._exact_gain(sitting, option)
        )

    def choose(self, sitting: Sitting, ranking: Ranking) -> int:
        return self.choices[sitting]

    def record(self, sitting: Sitting) -> tuple[Floats, Floats]:
        return self._other_wins(sitting), self.all_attended[sitting.seats] - 1

    def _search_locally(self, sittings: list[Sitting]) -> None:
        # A hair under n/T², so that rounding cannot leave a gain of exactly that much.
        least_gain = self.stakes.sum() / self.rounds**2 * (1 - 1e-6)
        sweeps, changed = 0, True
        while changed:
            sweeps, changed = sweeps + 1, False
            for sitting in sittings:
                gains = self._gains(sitting)
                best, current = int(gains.argmax()), self.choices.get(sitting)
                enough = least_gain
                if sweeps <= SPARE_SWEEPS:
                    enough = min(least_gain, gains[best] * 1e-9)
                if current is None or gains[best] - gains[current] >= enough:
                    self._choose(sitting, best)
                    changed = True

    def _choose(self, sitting: Sitting, choice: int) -> None:
        self.all_wins[sitting.seats] = self._other_wins(sitting) + sitting.approves[choice]
        self.choices[sitting] = choice

    def _other_wins(self, sitting: Sitting) -> Floats:
        wins = self.all_wins[sitting.seats]
        if sitting in self.choices:
            wins -= sitting.approves[self.choices[sitting]]
        return wins

    def _gains(self, sitting: Sitting) -> Floats:
        return sitting.approves @ (self.stakes[sitting.seats] / (self._other_wins(sitting) + 1))

    def _exact_gain(self, sitting: Sitting, alternative: int) -> Rational:
        stakes = self.stakes[sitting.seats] * sitting.approves[alternative]
        by_wins = np.bincount(self._other_wins(sitting).astype(np.intp), weights=stakes)
        return sum(mpq(int(by_wins[wins]), int(wins) + 1) for wins in np.flatnonzero(by_wins))
