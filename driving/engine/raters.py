"""Simulated raters. Each has a hidden ideal, and judges a crossing by what the car did in it."""

from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import fmean

from driving.engine.episodes import Episode, simulate
from driving.engine.levels import HIGHEST, LOWEST, NEUTRAL, Levels
from driving.engine.paths import Path
from driving.engine.ratings import POINTS, TERMS, Ratings, next_levels, within

NOISE = 0.3
"""The standard deviation of a rater's impression, in points of the scale."""
_GAUGING_SEEDS = range(12)


def conduct(episode: Episode) -> tuple[float, float, float]:
    """How fast, how far on and how jerky the car was: each grows to the right of its scale."""
    return episode.mean_speed, -episode.mean_distance, episode.mean_steering


@dataclass(frozen=True)
class SimulatedRater:
    ideal: Levels
    noise: float = NOISE

    def rate(self, seen: Episode, scale: str, chance: Random) -> Ratings:
        """Against what its ideal car would do with the same walker. It never reads the levels."""
        felt = [
            within(round(gap + chance.gauss(0, self.noise)), max(POINTS)) for gap in self.gaps(seen)
        ]
        if scale == "bad_good":  # Too much is as bad as too little.
            return Ratings(*(3 - 2 * abs(gap) for gap in felt))
        return Ratings(*felt)

    def gaps(self, seen: Episode) -> list[float]:
        """For each term, how far the car went past the ideal, in points of the scale."""
        wished = conduct(simulate(self.ideal, seen.seed))
        return [
            (did - wish) / point
            for did, wish, point in zip(conduct(seen), wished, points(), strict=True)
        ]

    def follow(self, crossings: int, scale: str, chance: Random) -> Path:
        """Rate a series of cars, each chosen by the ratings before."""
        levels, given = NEUTRAL, []
        for _ in range(crossings):
            given.append(self.rate(simulate(levels, chance.getrandbits(31)), scale, chance))
            levels = next_levels(levels, given[-1], scale)
        return Path.of(given, scale)


@cache
def points() -> tuple[float, ...]:
    """One point of each scale is the change that one level makes, on average, to its measure."""

    def usual(index: int, level: int) -> float:
        levels = NEUTRAL._replace(**{TERMS[index]: level})
        return fmean(conduct(simulate(levels, seed))[index] for seed in _GAUGING_SEEDS)

    return tuple(
        abs(usual(index, HIGHEST) - usual(index, LOWEST)) / (HIGHEST - LOWEST)
        for index in range(len(TERMS))
    )
