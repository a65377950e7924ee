"""Fair deals between two parties, and measures of a deal and of a curve. All exact."""

import hashlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import starmap

from foundation.messages import InputError, _
from foundation.tables.text import excerpt
from negotiation.engine.pareto import Frontier, Point, too_large, whole_worths
from negotiation.engine.scenario import Outcome, Preferences

__all__ = [
    "RULES",
    "Point",
    "Solution",
    "choose",
    "frontier",
    "integrativeness",
    "solve",
    "toughness",
]

MAX_HALF = 1_000_000

type Score = Callable[[int, int], int]
"""Ranks a deal by the two gains over having none, in the frontier's whole units."""


@dataclass(frozen=True)
class Solution:
    point: Point | None
    """None where no outcome gives both parties more than their reservation values."""
    tied: int = 0
    """How many other Pareto-optimal outcomes the rule ranks just as high."""


def _nash(optimal: Frontier) -> Score:
    return lambda gain_a, gain_b: gain_a * gain_b


def _kalai_smorodinsky(optimal: Frontier) -> Score:
    """The smaller of the two gains, each as a share of the most that its party could hope for."""
    a, b = optimal.a.reservation, optimal.b.reservation
    hope_a = max(for_a for for_a, for_b in optimal.pairs() if for_b >= b) - a
    hope_b = max(for_b for for_a, for_b in optimal.pairs() if for_a >= a) - b
    return lambda gain_a, gain_b: min(gain_a * hope_b, gain_b * hope_a)


def _greatest_sum(optimal: Frontier) -> Score:
    return lambda gain_a, gain_b: gain_a * optimal.b.unit + gain_b * optimal.a.unit


RULES: dict[str, Callable[[Frontier], Score]] = {
    "nash": _nash,
    "kalai_smorodinsky": _kalai_smorodinsky,
    "greatest_sum": _greatest_sum,
}


def frontier(a: Preferences, b: Preferences) -> list[Point]:
    """One point for each Pareto-optimal pair of utilities, acceptable or not, worst for a first."""
    return list(Frontier(a, b))


def solve(a: Preferences, b: Preferences, rule: str = "nash", seed: int = 0) -> Solution:
    """The best outcome by the rule, of those that both parties prefer to no deal.

    A tie goes to the deal whose smaller gain is greatest, and then to a lot drawn from the seed.
    Which party is `a` makes no difference.
    """
    return choose(Frontier(a, b), rule, seed)


def choose(optimal: Frontier, rule: str = "nash", seed: int = 0) -> Solution:
    """`solve`, for a frontier that is already known."""
    if rule not in RULES:
        raise InputError(
            _("There is no rule called %(rule)s. Choose from: %(rules)s."),
            rule=excerpt(rule),
            rules=", ".join(RULES),
        )
    a, b = optimal.a, optimal.b
    gains = [
        (for_a - a.reservation, for_b - b.reservation)
        for for_a, for_b in optimal.pairs()
        if for_a > a.reservation and for_b > b.reservation
    ]
    if not gains:
        return Solution(None)
    best = _highest(gains, RULES[rule](optimal))
    evenest = _highest(best, lambda gain_a, gain_b: min(gain_a * b.unit, gain_b * a.unit))
    points = [optimal.point(x + a.reservation, y + b.reservation) for x, y in evenest]
    drawn = min(points, key=lambda p: hashlib.sha256(f"{seed} {p.outcome}".encode()).digest())
    level = optimal.count_outcomes((x + a.reservation, y + b.reservation) for x, y in best)
    return Solution(drawn, level - 1)


def _highest(gains: list[tuple[int, int]], score: Score) -> list[tuple[int, int]]:
    scores = list(starmap(score, gains))
    top = max(scores)
    return [pair for pair, scored in zip(gains, scores, strict=True) if scored == top]


def integrativeness(a: Preferences, b: Preferences, outcome: Outcome) -> float:
    """One less the share of all outcomes that both parties strictly prefer to this one.

    The issues are split into two halves, so the work is about the square root of the outcomes.
    """
    whole_a, whole_b = whole_worths(a, b)
    halves = [Counter({(0, 0): 1}), Counter({(0, 0): 1})]
    issues = zip(whole_a.levels, whole_b.levels, strict=True)
    for for_a, for_b in sorted(issues, key=lambda issue: -len(issue[0])):
        halves.sort(key=len)
        grown: Counter[tuple[int, int]] = Counter()
        for (add_a, add_b), times in Counter(zip(for_a, for_b, strict=True)).items():
            for (sum_a, sum_b), ways in halves[0].items():
                grown[sum_a + add_a, sum_b + add_b] += ways * times
            if len(grown) > MAX_HALF:
                raise too_large()
        halves[0] = grown
    first, second = halves
    better = _count_above(first, second, whole_a.utility(outcome), whole_b.utility(outcome))
    return float(1 - Fraction(better, first.total() * second.total()))


def _count_above(
    first: Counter[tuple[int, int]], second: Counter[tuple[int, int]], bar_a: int, bar_b: int
) -> int:
    """The ways to add a pair from each so as to pass both bars: a sweep with a Fenwick tree."""
    heights = sorted({for_b for _for_a, for_b in second})
    tree = [0] * (len(heights) + 1)
    waiting = sorted(second)
    count = 0
    for (for_a, for_b), ways in sorted(first.items()):
        while waiting and waiting[-1][0] + for_a > bar_a:
            pair = waiting.pop()
            at = len(heights) - bisect_right(heights, pair[1]) + 1
            while at < len(tree):
                tree[at] += second[pair]
                at += at & -at
        at = len(heights) - bisect_right(heights, bar_b - for_b)
        while at:
            count += ways * tree[at]
            at -= at & -at
    return count


def toughness(curve: Sequence[Fraction | float]) -> float:
    """A curve's centre of mass, with levels numbered from 1: higher holds out for more."""
    if not any(curve):
        raise InputError(_("Every level is worth 0. At least one must be worth more."))
    return float(sum(level * value for level, value in enumerate(curve, 1)) / sum(curve))
