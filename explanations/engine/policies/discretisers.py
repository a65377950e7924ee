"""From an observation to a situation: one named value for each predicate."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from foundation.messages import InputError, _

type Action = Hashable
type Situation = tuple[str, ...]
"""The value of each of a discretiser's predicates, in their order."""


@dataclass(frozen=True)
class Predicate:
    name: str
    values: Mapping[str, str]
    """Each value, and the clause that states it: {"slow": "the car is slow"}."""
    read: Callable[[Any], str]
    label: str = ""
    ordered: bool = False
    """The values lie on a scale, so that neighbours are more alike than the ends."""
    sides: Sequence[tuple[str, str]] = ()
    """For each cut of such a scale, the clauses for all that is below it and all above it."""
    denials: Mapping[str, str] = field(default_factory=dict)
    """For a value, the clause that stands for all the others."""

    @classmethod
    def flag(
        cls, name: str, read: Callable[[Any], object], yes: str, no: str, label: str = ""
    ) -> "Predicate":
        return cls(name, {"no": no, "yes": yes}, lambda seen: "yes" if read(seen) else "no", label)

    @classmethod
    def bands(
        cls,
        name: str,
        read: Callable[[Any], float],
        cuts: Sequence[float],
        values: Mapping[str, str],
        label: str = "",
        sides: Sequence[tuple[str, str]] = (),
    ) -> "Predicate":
        """A number, cut into bands. One that equals a cut belongs to the band above it."""
        if len(values) != len(cuts) + 1 or any(low >= high for low, high in pairwise(cuts)):
            raise InputError(
                _("“%(name)s” needs cuts that rise, and one value more than it has cuts."),
                name=name,
            )
        names = list(values)
        return cls(
            name, values, lambda seen: names[bisect_right(cuts, read(seen))], label, True, sides
        )


@dataclass(frozen=True)
class Discretiser:
    predicates: Sequence[Predicate]
    actions: Mapping[Any, str] = field(default_factory=dict)
    """Each action in words that follow “I”: {0: "brake"}."""

    def __call__(self, observation: Any) -> Situation:
        return tuple([predicate.read(observation) for predicate in self.predicates])

    @property
    def names(self) -> list[str]:
        return [predicate.name for predicate in self.predicates]

    def predicate(self, name: str) -> Predicate:
        return self.predicates[self.names.index(name)]

    def named(self, situation: Situation) -> dict[str, str]:
        return dict(zip(self.names, situation, strict=True))

    def check(self, facts: Mapping[str, str]) -> None:
        """Refuse a predicate or a value that is not one of these."""
        known = {predicate.name: predicate.values for predicate in self.predicates}
        for name, value in facts.items():
            given, choices = (value, known[name]) if name in known else (name, known)
            if given not in choices:
                raise not_one_of(given, choices)


def not_one_of(given: object, choices: Iterable[object]) -> InputError:
    return InputError(
        _("“%(given)s” is not one of these: %(choices)s."),
        given=str(given)[:80],
        choices=", ".join(map(str, choices))[:400],
    )
