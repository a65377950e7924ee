"""Pairs of offers that test whether stated numbers predict a person's own choices."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from negotiation.engine.scenario import Domain, Outcome, Preferences

CHECKS = 4
CANDIDATES = 60
CLEAR_GAP = Fraction(1, 20)
"""Between offers closer than this, either choice is reasonable. Many issues shrink it."""


@dataclass(frozen=True)
class Pair:
    number: int
    """The same offers under any preferences, so that a choice outlives a revision."""
    a: Outcome
    b: Outcome

    @property
    def differing(self) -> list[int]:
        return [issue for issue, level in enumerate(self.a) if level != self.b[issue]]

    def gains(self, stated: Preferences) -> list[Fraction]:
        """What A has over B, on each issue where they differ."""
        return [stated.worth[i][self.a[i]] - stated.worth[i][self.b[i]] for i in self.differing]

    def lead(self, stated: Preferences) -> Fraction:
        return sum(self.gains(stated), Fraction(0))

    def better(self, stated: Preferences) -> str:
        return "a" if self.lead(stated) > 0 else "b"


def candidates(domain: Domain, seed: int) -> Iterator[Pair]:
    """Offers that differ on two issues at most, which a person can compare at a glance."""
    chance = random.Random(seed)
    sizes = [len(issue.levels) for issue in domain.issues]
    open_issues = [issue for issue, size in enumerate(sizes) if size > 1]
    seen = set()
    for number in range(CANDIDATES):
        a = [chance.randrange(size) for size in sizes]
        b = a.copy()
        changed = chance.sample(open_issues, min(2, len(open_issues)))
        for issue in changed:
            a[issue], b[issue] = chance.sample(range(sizes[issue]), 2)
        question = frozenset(tuple((i, offer[i]) for i in sorted(changed)) for offer in (a, b))
        if question not in seen:
            seen.add(question)
            yield Pair(number, tuple(a), tuple(b))


def pairs_to_ask(domain: Domain, stated: Preferences, seed: int, count: int) -> list[Pair]:
    """Pairs with a clear winner, trade-offs first, since only those test the points."""

    def is_one_sided(pair: Pair) -> bool:
        gains = pair.gains(stated)
        return not min(gains) < 0 < max(gains)

    gap = min(CLEAR_GAP, Fraction(1, 4 * len(domain.issues)))
    clear = [p for p in candidates(domain, seed) if abs(p.lead(stated)) >= gap]
    return sorted(clear, key=is_one_sided)[:count]
