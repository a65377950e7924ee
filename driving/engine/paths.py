"""A person's way through the 125 settings, and where it comes to rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean, median_low

from driving.engine.levels import NEUTRAL, Levels
from driving.engine.ratings import Ratings, next_levels

RESTING = 3
"""How many settings, at the end of a path, say where it rests."""


@dataclass(frozen=True)
class Path:
    ratings: Sequence[Ratings]
    """One for each crossing, in order."""
    scale: str
    settings: Sequence[Levels]
    """The car of each crossing, and then the one that the last ratings chose."""

    @classmethod
    def of(cls, ratings: Sequence[Ratings], scale: str) -> "Path":
        settings = accumulate(ratings, lambda now, r: next_levels(now, r, scale), initial=NEUTRAL)
        return cls(ratings, scale, list(settings))

    @property
    def moves(self) -> list[tuple[Levels, Levels]]:
        return [(start, end) for start, end in pairwise(self.settings) if start != end]

    @property
    def resting_place(self) -> Levels:
        """Medians, so that one slip at the end does not move it. A short path rests at its end."""
        if len(self.settings) < RESTING:
            return self.settings[-1]
        return Levels(*map(median_low, zip(*self.settings[-RESTING:], strict=True)))

    @property
    def settled_from(self) -> int | None:
        """The first crossing from which no term ranges over more than two neighbouring levels.

        That must hold for `RESTING` ratings or more, or the person has not settled.
        """
        for start in range(len(self.ratings) - RESTING + 1):
            if all(max(term) - min(term) <= 1 for term in zip(*self.settings[start:], strict=True)):
                return start + 1
        return None

    @property
    def later_mean(self) -> tuple[float, ...]:
        """Of each term over the second half, which the common start no longer weighs on."""
        return tuple(map(fmean, zip(*self.settings[len(self.settings) // 2 :], strict=True)))

    @property
    def complaints(self) -> list[float]:
        """For each crossing, from 0 (just right, or very good) to 3 (the worst on every scale)."""
        if self.scale == "bad_good":
            return [(3 - fmean(ratings)) / 2 for ratings in self.ratings]
        return [fmean(map(abs, ratings)) for ratings in self.ratings]


def distance(one: Levels, other: Levels) -> int:
    """In steps of one level of one term."""
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))
