"""What a division is worth to each heir, in whole numbers and exact fractions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

MOST_HEIRS, MOST_GOODS, MOST_POINTS = 30, 200, 1000

type Values = Sequence[Sequence[int]]
"""For each heir, a whole number from 0 up for each good, on a scale of their own."""
type Owners = Sequence[int | None]
"""For each good, the heir who gets it, if any."""


def utilities(values: Values, owners: Owners) -> list[int]:
    totals = [0] * len(values)
    for good, heir in enumerate(owners):
        if heir is not None:
            totals[heir] += values[heir][good]
    return totals


def welfare(values: Values, owners: Owners) -> tuple[int, Fraction]:
    """First how many heirs get something that they value, then the product of their shares."""
    pairs = zip(utilities(values, owners), values, strict=True)
    shares = [Fraction(utility, sum(row)) for utility, row in pairs if utility]
    return len(shares), math.prod(shares, start=Fraction(1))


@dataclass(frozen=True)
class Bundle:
    """One heir's goods, as another values them."""

    goods: tuple[int, ...]
    worth: int
    dearest: int | None
    worth_without_dearest: int


def bundles(own_values: Sequence[int], owners: Owners, heirs: int) -> list[Bundle]:
    """Every heir's goods in the eyes of one. It needs nobody else's values."""
    seen = []
    for heir in range(heirs):
        goods = tuple(good for good, owner in enumerate(owners) if owner == heir)
        worth = sum(own_values[good] for good in goods)
        dearest = max(goods, key=own_values.__getitem__, default=None)
        rest = 0 if dearest is None else worth - own_values[dearest]
        seen.append(Bundle(goods, worth, dearest, rest))
    return seen


def is_envy_free_up_to_one(values: Values, owners: Owners) -> bool:
    views = (bundles(row, owners, len(values)) for row in values)
    return all(
        other.worth_without_dearest <= seen[heir].worth
        for heir, seen in enumerate(views)
        for other in seen
    )


def exchanged(owners: Owners, heir: int, wanted: int, given: int | None) -> list[int | None]:
    """The heir takes a good from its owner, and may hand one over in return."""
    changed = list(owners)
    changed[wanted] = heir
    if given is not None:
        changed[given] = owners[wanted]
    return changed


def coarse_percent(gap: float) -> float:
    """A gap rounded up to 0.1, 0.2, 0.5, 1, 2, 5… per cent, so that it gives little away."""
    steps = (digit * 10**power / 10 for power in count() for digit in (1, 2, 5))
    return float(next(step for step in steps if step >= 100 * gap))
