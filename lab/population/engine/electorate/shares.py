"""What a set of winners does for each group of voters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deliberation.engine.measures import Flags, Floats
from lab.population.engine.people import Ints

FIGURES = ("nothing", "satisfaction", "spending", "nothing_first")


@dataclass(frozen=True)
class Division:
    """One way to divide the people into groups."""

    name: str
    labels: Sequence[str]
    eligible: Sequence[int]
    """For each label, the people old enough to vote."""
    of_voter: Ints

    @cached_property
    def voters(self) -> list[int]:
        return headcounts(self.of_voter, len(self.labels))

    def means(self, values: Floats) -> list[float | None]:
        """None for a group without voters."""
        sums = np.bincount(self.of_voter, values, len(self.labels)).tolist()
        return [total / n if n else None for total, n in zip(sums, self.voters, strict=True)]


def headcounts(positions: Ints, labels: int) -> list[int]:
    counts: list[int] = np.bincount(positions, minlength=labels).tolist()
    return counts


def fortunes(
    ticks: Flags, first_ticks: Flags, winners: list[int], costs: Floats
) -> dict[str, Floats]:
    """Each of `FIGURES` for each voter. A winner's cost is spread over those who ticked it."""
    won = ticks[:, winners]
    return {
        "nothing": (~won.any(axis=1)).astype(float),
        "satisfaction": won.sum(axis=1) / ticks.sum(axis=1),
        "spending": won @ (costs[winners] / won.sum(axis=0)),
        "nothing_first": (~first_ticks[:, winners].any(axis=1)).astype(float),
    }
