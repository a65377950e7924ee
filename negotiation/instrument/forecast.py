"""What stated preferences tend to win and trade away, against made-up counterparts."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction

from negotiation.engine import solving
from negotiation.engine.scenario import Domain, Issue, Outcome, Preferences

type Curve = tuple[Fraction, ...]

COUNTERPARTS = 15
FEWEST_COUNTERPARTS = 3
LEVELS_IN_ALL = 900
"""Counterparts times levels: a larger domain meets fewer, so that the page stays quick."""
SOFT = Fraction(1, 20)
"""How far above a straight line a curve lies, on average, before it is called soft."""


@dataclass(frozen=True)
class Prospect:
    """One issue's levels over all the made-up deals, in the person's own order of liking."""

    favourite: int
    worst: int
    usual: int
    best: int
    usual_if_straight: int | None
    """Where this curve is soft, and straightening the soft curves would win more."""


@dataclass(frozen=True)
class Forecast:
    counterparts: int
    deals: int
    prospects: tuple[Prospect, ...]


def rises(curve: Curve) -> bool:
    middle = Fraction(len(curve) - 1, 2)
    return sum((level - middle) * value for level, value in enumerate(curve)) >= 0


def straightened(issue: Issue, curve: Curve) -> Curve:
    """A straight line from nothing to the top in place of a soft curve; any other is kept."""
    last = len(curve) - 1
    if not issue.ordered or not last:
        return curve
    if list(curve) != sorted(curve, reverse=not rises(curve)) or min(curve) == max(curve):
        return curve
    if sum(curve) / len(curve) / max(curve) <= Fraction(1, 2) + SOFT:
        return curve
    line = tuple(Fraction(level, last) for level in range(last + 1))
    return line if rises(curve) else line[::-1]


def counterpart(domain: Domain, stated: Preferences, chance: random.Random) -> Preferences:
    """Somebody with chance priorities who wants the opposite on every issue."""
    curves = []
    for issue, curve in zip(domain.issues, stated.curves, strict=True):
        levels = list(range(len(curve)))
        if not issue.ordered:
            levels.sort(key=lambda level: (-curve[level], chance.random()))
        elif rises(curve):
            levels.reverse()
        bend, last = 2 ** chance.uniform(-1, 1), len(levels) - 1
        values = {
            level: round(100 * (rank / last) ** bend) if last else 100
            for rank, level in enumerate(levels)
        }
        curves.append(tuple(Fraction(values[level]) for level in range(len(curve))))
    weights = tuple(Fraction(chance.randint(1, 9)) for _ in domain.issues)
    return Preferences(weights, tuple(curves))


def deals(stated: Preferences, others: list[Preferences], rule: str) -> list[Outcome]:
    points = (solving.solve(stated, other, rule).point for other in others)
    return [point.outcome for point in points if point]


def prospect(curve: Curve, won: list[int], won_if_straight: list[int]) -> Prospect:
    direction = 1 if rises(curve) else -1

    def liking(level: int) -> tuple[Fraction, int]:
        return curve[level], direction * level

    def median(levels: list[int]) -> int:
        return sorted(levels, key=liking)[(len(levels) - 1) // 2]

    usual = median(won)
    instead = median(won_if_straight or won)
    return Prospect(
        favourite=max(range(len(curve)), key=liking),
        worst=min(won, key=liking),
        usual=usual,
        best=max(won, key=liking),
        usual_if_straight=instead if liking(instead) > liking(usual) else None,
    )


def forecast(domain: Domain, stated: Preferences, rule: str = "nash") -> Forecast:
    """The same for everybody who states the same, and made from nobody else's numbers."""
    levels = sum(len(issue.levels) for issue in domain.issues)
    count = max(FEWEST_COUNTERPARTS, min(COUNTERPARTS, LEVELS_IN_ALL // levels))
    chance = random.Random(0)
    others = [counterpart(domain, stated, chance) for _ in range(count)]
    reached = deals(stated, others, rule)
    if not reached:
        return Forecast(count, 0, ())
    straight = tuple(map(straightened, domain.issues, stated.curves))
    # A bottom line is a utility, which would mean another offer under other curves.
    firm = replace(stated, curves=straight, reservation=Fraction(0))
    instead = deals(firm, others, rule) if straight != stated.curves else []
    prospects = (
        prospect(curve, [d[i] for d in reached], [d[i] for d in instead if straight[i] != curve])
        for i, curve in enumerate(stated.curves)
    )
    return Forecast(count, len(reached), tuple(prospects))
