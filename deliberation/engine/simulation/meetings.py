"""Who sits with whom in a run, and who speaks first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from deliberation.engine.groupings import schedule
from deliberation.engine.measures import Flags
from deliberation.engine.simulation.committees import Lots
from deliberation.engine.simulation.kernels import Integers
from deliberation.engine.simulation.settings import Settings

BY_SIDE = ("homogeneous", "heterogeneous")


@dataclass(frozen=True)
class Plan:
    """A schedule from the code that seats real people. It is planned once, and each run deals
    its places out afresh, which changes who meets but not how well they are mixed."""

    tables: Integers
    """For each round, the group of each place."""
    minority: Flags
    by_side: bool
    minority_last: bool
    dealt_each_round: bool

    @classmethod
    def of(cls, grouping: str, settings: Settings, minority: Flags) -> Self:
        by_side = grouping in BY_SIDE
        rounds = schedule(
            settings.voters,
            settings.groups,
            settings.rounds_of(grouping),
            grouping,
            settings.seed,
            [minority.tolist()] if by_side else [],
        )
        tables = np.empty((len(rounds), settings.voters), np.int64)
        for number, groups in enumerate(rounds):
            for table, members in enumerate(groups):
                tables[number, members] = table
        minority_last = settings.minority_last and grouping == "heterogeneous"
        return cls(tables, minority, by_side, minority_last, grouping == "iterative-random")

    def rounds(self, lots: Lots) -> Iterator[tuple[Integers, Integers]]:
        """For each round: everybody by group and then by turn, and where each group starts."""
        places = self._deal(lots)
        for tables in self.tables:
            if self.dealt_each_round:
                places = self._deal(lots)
            turns = lots.random(len(places)) + (self.minority & self.minority_last)
            yield np.lexsort((turns, tables[places])), np.cumsum([0, *np.bincount(tables)])

    def _deal(self, lots: Lots) -> Integers:
        places = np.arange(len(self.minority))
        for side in (self.minority, ~self.minority) if self.by_side else (slice(None),):
            places[side] = lots.permutation(places[side])
        return places
