"""How near simulated raters come to their hidden ideals, against a car that ignores ratings."""

from collections.abc import Iterator
from functools import cache
from random import Random
from statistics import fmean

from benchmarks.measuring import Inputs, Row
from driving.engine.episodes import simulate
from driving.engine.levels import ALL_LEVELS, NEUTRAL, Levels
from driving.engine.paths import distance
from driving.engine.raters import SimulatedRater, conduct, points
from driving.engine.ratings import TERMS

CROSSINGS = 10
REPEATS = 2
PEER = "the neutral car"


def run(_inputs: Inputs | None = None) -> Iterator[Row]:
    ideals = ALL_LEVELS * REPEATS
    for scale in ("just_right", "bad_good"):
        chance = Random(0)
        paths = [SimulatedRater(ideal).follow(CROSSINGS, scale, chance) for ideal in ideals]
        rests = [path.resting_place for path in paths]
        stages = {f"after rating {n}": [p.settings[n] for p in paths] for n in (1, 3, CROSSINGS)}
        for stage, settings in (stages | {"at rest": rests}).items():
            for unit, apart in (("levels", distance), ("points", _unlikeness)):
                ours = fmean(map(apart, settings, ideals))
                theirs = fmean(apart(NEUTRAL, ideal) for ideal in ideals)
                yield Row(f"`{scale}`, from the ideal {stage}", ours, PEER, theirs, unit)
        for at, term in enumerate(TERMS):
            ours = fmean(abs(a[at] - b[at]) for a, b in zip(rests, ideals, strict=True))
            theirs = fmean(abs(ideal[at]) for ideal in ideals)
            yield Row(f"`{scale}`, {term} alone at rest", ours, PEER, theirs, "levels")


def _unlikeness(one: Levels, other: Levels) -> float:
    """How differently two cars drive on average, in points of the three scales together."""
    measures = zip(_usual(one), _usual(other), points(), strict=True)
    return sum(abs(a - b) / point for a, b, point in measures)


@cache
def _usual(levels: Levels) -> list[float]:
    crossings = (conduct(simulate(levels, seed)) for seed in range(1000, 1020))
    return [fmean(measure) for measure in zip(*crossings, strict=True)]
