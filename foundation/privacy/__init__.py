"""Groups large enough to hide in, for figures that join ballots to facts about people.

Publish figures for the parts of one `partition` only. Every sum or difference of them and of the
totals then covers whole parts, so none gives away a smaller group. Two partitions of the same
people (by age and by district, say) do not have that property together.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

SMALLEST_GROUP = 5
ROUNDING_STEPS = tuple(Fraction(1, parts) for parts in (1000, 100, 50, 20, 10, 5, 4, 2, 1))


@dataclass(frozen=True)
class Partition:
    named: tuple[str, ...]
    """The groups that may be shown under their own names, the largest first."""
    pooled: tuple[str, ...]
    """The groups that may be shown only all together, and never named."""


def partition(sizes: Mapping[str, int], most_named: int | None = None) -> Partition:
    """Split people into parts of at least five. People who gave no answer go under "".

    A group of size 0 is pooled and needs the pool's cover too: that nobody in it did something
    is a fact about each of its members. With fewer than five in all, nothing is named.
    """
    ranked = sorted(sizes, key=lambda name: (-sizes[name], name))
    named = [name for name in ranked if name and sizes[name] >= SMALLEST_GROUP][:most_named]
    rest = sizes.keys() - named
    if named and rest and sum(sizes[name] for name in rest) < SMALLEST_GROUP:
        rest.add(named.pop())
    return Partition(tuple(named), tuple(name for name in ranked if name in rest))


def rounding_step(people: int) -> Fraction:
    """The finest step for a share of these people at which one step is five of them or more."""
    return next((s for s in ROUNDING_STEPS if s * people >= SMALLEST_GROUP), Fraction(1))


def blurred(share: Fraction, people: int) -> Fraction:
    step = rounding_step(people)
    return round(share / step) * step
