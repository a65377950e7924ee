"""The fewest predicates that tell two sets of situations apart, and a formula over them.

Quine–McCluskey lists every unseen combination, which doubles with each two-valued predicate and
is out of reach for a handful with four values. This looks only at situations that were seen.
"""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import itemgetter

from explanations.engine.policies.discretisers import Discretiser, Situation

type Term = dict[str, tuple[str, ...]]
"""It holds where each predicate named has one of its values here. An empty one always holds."""

MAX_SETS_TRIED = 5_000
"""Every set of up to 12 predicates."""


@dataclass(frozen=True)
class Condition:
    """It holds where any of its terms does. The term that covers most comes first."""

    predicates: tuple[str, ...]
    terms: list[Term]
    smallest: bool
    """No fewer predicates would do. If false, it is only known that none can be left out."""
    complete: bool
    """If false, the terms ran out before everything inside was covered."""


def holds(term: Term, named: Mapping[str, str]) -> bool:
    return all(named[name] in values for name, values in term.items())


def separate(
    discretiser: Discretiser,
    inside: Iterable[Situation] | Mapping[Situation, int],
    outside: Iterable[Situation],
    most_terms: int | None = None,
) -> Condition:
    """A condition true of all `inside`, which may have weights, and of nothing `outside`."""
    weights = dict(inside) if isinstance(inside, Mapping) else dict.fromkeys(inside, 1)
    others = list(dict.fromkeys(outside))
    if not weights.keys().isdisjoint(others):
        raise ValueError("A situation cannot be both inside and outside.")
    rows = _Rows(discretiser, [*weights, *others], len(weights))
    places, smallest = _fewest_predicates(rows, len(discretiser.predicates))
    names = discretiser.names
    boxes, complete = _cover(rows, places, list(weights.values()), most_terms)
    terms = [{names[place]: values for place, values in box.items()} for box in boxes]
    return Condition(tuple(names[place] for place in places), terms, smallest, complete)


type _Box = dict[int, tuple[str, ...]]


class _Rows:
    """Sets of situations as the bits of an integer, with those inside in the lowest bits."""

    def __init__(self, discretiser: Discretiser, situations: list[Situation], inside: int) -> None:
        self.predicates, self.situations = discretiser.predicates, situations
        # In a mixed order, predicates that do not separate the two sets are found out early.
        self._mixed = [(situation, row < inside) for row, situation in enumerate(situations)]
        random.Random(0).shuffle(self._mixed)
        self.all = (1 << len(situations)) - 1
        self.inside = (1 << inside) - 1
        self.outside = self.all ^ self.inside
        self.having = [dict.fromkeys(predicate.values, 0) for predicate in self.predicates]
        for row, situation in enumerate(situations):
            for having, value in zip(self.having, situation, strict=True):
                having[value] |= 1 << row

    def within(self, box: _Box) -> int:
        rows = self.all
        for place, values in box.items():
            rows &= sum(self.having[place][value] for value in values)
        return rows

    def told_apart_by(self, places: Collection[int]) -> bool:
        if not places:
            return not (self.inside and self.outside)
        key, sides = itemgetter(*places), dict[object, bool]()
        return all(sides.setdefault(key(one), side) == side for one, side in self._mixed)


def _fewest_predicates(rows: _Rows, count: int) -> tuple[Sequence[int], bool]:
    every = range(count)
    needed = [one for one in every if not rows.told_apart_by([p for p in every if p != one])]
    optional = [place for place in every if place not in needed]
    extras = (more for size in range(count + 1) for more in combinations(optional, size))
    for _tried, more in zip(range(MAX_SETS_TRIED), extras, strict=False):
        if rows.told_apart_by(places := sorted([*needed, *more])):
            return places, True
    places = list(every)
    for place in reversed(optional):
        if rows.told_apart_by(fewer := [kept for kept in places if kept != place]):
            places = fewer
    return places, False


def _cover(
    rows: _Rows, places: Sequence[int], weights: list[int], most: int | None
) -> tuple[list[_Box], bool]:
    """Grow a term around the heaviest situation not yet covered, until all are."""
    # The rows whose weight has each binary digit, so that weighing a set needs no loop over it.
    digits = [
        sum(1 << row for row, weight in enumerate(weights) if weight >> digit & 1)
        for digit in range(max(weights, default=0).bit_length())
    ]

    def weight(box: _Box) -> int:
        within = rows.within(box)
        return sum((within & having).bit_count() << digit for digit, having in enumerate(digits))

    boxes: list[_Box] = []
    covered = 0
    for row in sorted(range(len(weights)), key=lambda row: -weights[row]):
        if covered >> row & 1 or len(boxes) == most:
            continue
        box: _Box = {place: (rows.situations[row][place],) for place in places}
        while wider := [
            new for new in _widenings(rows, box) if not rows.within(new) & rows.outside
        ]:
            box = max(wider, key=lambda new: (weight(new), -len(new)))
        boxes.append(_trimmed(rows, box))
        covered |= rows.within(box)
    boxes.sort(key=weight, reverse=True)
    covers = [rows.within(box) for box in boxes]
    for index in reversed(range(len(boxes))):
        rest = 0
        for cover in covers[:index] + covers[index + 1 :]:
            rest |= cover
        if rest == covered:
            del boxes[index], covers[index]
    return boxes, covered == rows.inside


def _widenings(rows: _Rows, box: _Box) -> Iterable[_Box]:
    """The box without one predicate, or with one more value of one."""
    for place, allowed in box.items():
        yield {other: values for other, values in box.items() if other != place}
        predicate = rows.predicates[place]
        values = list(predicate.values)
        low, high = values.index(allowed[0]), values.index(allowed[-1])
        for new in values[max(low - 1, 0) : high + 2] if predicate.ordered else values:
            if new not in allowed and len(allowed) + 1 < len(values):
                yield box | {place: tuple(v for v in values if v in allowed or v == new)}


def _trimmed(rows: _Rows, box: _Box) -> _Box:
    """Without values in which nothing was seen, so that a term claims no more than it must."""
    covered, trimmed = rows.within(box), {}
    for place, allowed in box.items():
        seen = tuple(value for value in allowed if rows.having[place][value] & covered)
        span = allowed[allowed.index(seen[0]) : allowed.index(seen[-1]) + 1]
        trimmed[place] = span if rows.predicates[place].ordered else seen
    return trimmed
