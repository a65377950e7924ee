"""The outcomes that cannot be bettered for one party without cost to the other."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from foundation.messages import InputError, _
from negotiation.engine.scenario import Outcome, Preferences

# In bytes, because numbers with many digits cost more room and time.
MAX_BYTES = 400_000_000
MAX_BYTES_ADDED = 3_000_000_000


@dataclass(frozen=True)
class Point:
    outcome: Outcome
    utilities: tuple[Fraction, Fraction]


@dataclass(frozen=True)
class WholeWorth:
    """A party's numbers times their common denominator, so that sums are exact and quick."""

    levels: list[list[int]]
    reservation: int
    unit: int

    @classmethod
    def of(cls, party: Preferences) -> "WholeWorth":
        denominators = {part.denominator for issue in party.worth for part in issue}
        unit = math.lcm(party.reservation.denominator, *denominators)
        levels = [[p.numerator * (unit // p.denominator) for p in issue] for issue in party.worth]
        return cls(levels, int(party.reservation * unit), unit)

    def utility(self, outcome: Outcome) -> int:
        return sum(issue[level] for issue, level in zip(self.levels, outcome, strict=True))


def whole_worths(a: Preferences, b: Preferences) -> tuple[WholeWorth, WholeWorth]:
    if a.shape != b.shape:
        raise InputError(_("The two sides' preferences are about different issues or levels."))
    return WholeWorth.of(a), WholeWorth.of(b)


def too_large() -> InputError:
    return InputError(
        _("There are too many deals to compare exactly. Use fewer issues or fewer levels.")
    )


class Frontier:
    """Every Pareto-optimal pair of utilities, from the worst for `a` to the best. Exact.

    Any part of an optimal outcome is optimal for its own issues. So the issues are added one at a
    time, and only the optimal sums are kept. A pair is held as one integer, with a's utility in
    the high bits: adding two adds both utilities, and sorting orders them by a's.
    """

    def __init__(self, a: Preferences, b: Preferences, effort: float = 1) -> None:
        """`effort` is the share of the greatest allowed work that may be spent."""
        self.a, self.b = whole_worths(a, b)
        self._shift = self.b.unit.bit_length()
        self._mask = (1 << self._shift) - 1
        self._issues = [
            [self._pack(*pair) for pair in zip(for_a, for_b, strict=True)]
            for for_a, for_b in zip(self.a.levels, self.b.levels, strict=True)
        ]
        self._firsts = [
            {worth: at for at, worth in reversed(list(enumerate(levels)))}
            for levels in self._issues
        ]
        self._tails = self._merge(effort)

    def __len__(self) -> int:
        return len(self._tails[0])

    def __iter__(self) -> Iterator[Point]:
        return (self.point(*pair) for pair in self.pairs())

    def pairs(self) -> Iterator[tuple[int, int]]:
        """The utilities, in the units of `self.a` and `self.b`."""
        return ((packed >> self._shift, packed & self._mask) for packed in self._tails[0])

    def point(self, for_a: int, for_b: int) -> Point:
        """Of the outcomes with this optimal pair, the one whose levels are listed first."""
        left, outcome = self._pack(for_a, for_b), []
        for levels, first, tail in zip(self._issues, self._firsts, self._tails[1:], strict=True):
            if len(levels) < len(tail):
                level = next(at for at, worth in enumerate(levels) if _holds(tail, left - worth))
            else:
                level = min(first[left - rest] for rest in tail if left - rest in first)
            outcome.append(level)
            left -= levels[level]
        return Point(tuple(outcome), (Fraction(for_a, self.a.unit), Fraction(for_b, self.b.unit)))

    def count_outcomes(self, pairs: Iterable[tuple[int, int]]) -> int:
        """How many outcomes have one of these optimal pairs."""
        ways = {for_a << self._shift | for_b: 1 for for_a, for_b in pairs}
        for levels, tail in zip(self._issues, self._tails[1:], strict=True):
            onward = dict.fromkeys(tail, 0)
            for worth, times in Counter(levels).items():
                if len(ways) < len(tail):
                    for left in ways:
                        if left - worth in onward:
                            onward[left - worth] += ways[left] * times
                else:
                    for rest in tail:
                        onward[rest] += ways.get(rest + worth, 0) * times
            ways = {rest: count for rest, count in onward.items() if count}
        return ways[0]

    def _pack(self, for_a: int, for_b: int) -> int:
        return for_a << self._shift | for_b

    def _merge(self, effort: float) -> list[list[int]]:
        """For each issue, the optimal sums over it and all later ones; last, the empty sum."""
        bytes_each = 48 + (self.a.unit.bit_length() + self._shift) // 7
        room, sums_left = MAX_BYTES // bytes_each, effort * MAX_BYTES_ADDED // bytes_each
        tails = [[0]]
        for levels in reversed(self._issues):
            few, many = sorted((self._optimal(levels), tails[-1]), key=len)
            sums_left -= len(few) * len(many)
            if sums_left < 0:
                raise too_large()
            sums: list[int] = []
            kept = 0
            for worth in few:
                sums += [worth + rest for rest in many]
                # Pruning whenever the list has doubled bounds its size, at a constant factor.
                if len(sums) > 2 * kept:
                    sums = self._optimal(sums)
                    kept = len(sums)
                if len(sums) > room:
                    raise too_large()
            tails.append(self._optimal(sums))
            room -= len(tails[-1])
        return tails[::-1]

    def _optimal(self, pairs: list[int]) -> list[int]:
        kept, best, mask = [], -1, self._mask
        for packed in sorted(pairs, reverse=True):
            if (for_b := packed & mask) > best:
                kept.append(packed)
                best = for_b
        return kept[::-1]


def _holds(ascending: list[int], wanted: int) -> bool:
    at = bisect_left(ascending, wanted)
    return at < len(ascending) and ascending[at] == wanted
