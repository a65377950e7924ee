"""What is negotiated, and what each party wants of it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

type Outcome = tuple[int, ...]
"""The place of the chosen level, for each issue."""


@dataclass(frozen=True)
class Issue:
    name: str
    levels: tuple[str, ...]
    ordered: bool = False
    """The levels run from less to more, so a line through them means something."""


@dataclass(frozen=True)
class Domain:
    issues: tuple[Issue, ...]

    @property
    def size(self) -> int:
        return math.prod(len(issue.levels) for issue in self.issues)

    def named(self, outcome: Outcome) -> dict[str, str]:
        pairs = zip(self.issues, outcome, strict=True)
        return {issue.name: issue.levels[level] for issue, level in pairs}

    def to_json(self) -> list[dict[str, Any]]:
        return [{"name": i.name, "levels": [*i.levels], "ordered": i.ordered} for i in self.issues]

    @classmethod
    def from_json(cls, issues: list[dict[str, Any]]) -> Self:
        return cls(tuple(Issue(i["name"], tuple(i["levels"]), i["ordered"]) for i in issues))


@dataclass(frozen=True)
class Preferences:
    """As stated: weights and curves on any scale. Utilities run from 0 to 1, and are exact."""

    weights: tuple[Fraction, ...]
    curves: tuple[tuple[Fraction, ...], ...]
    reservation: Fraction = Fraction(0)
    """The utility of having no deal."""

    @cached_property
    def worth(self) -> tuple[tuple[Fraction, ...], ...]:
        """What each level of each issue adds to a utility."""
        total = sum(self.weights)
        factors = [w / total / max(c) for w, c in zip(self.weights, self.curves, strict=True)]
        return tuple(
            tuple(factor * value for value in curve)
            for factor, curve in zip(factors, self.curves, strict=True)
        )

    def utility(self, outcome: Outcome) -> Fraction:
        parts = (levels[level] for levels, level in zip(self.worth, outcome, strict=True))
        return sum(parts, Fraction(0))

    def as_boss(self) -> "Preferences":
        """The same weights, with each curve the other way round."""
        return Preferences(self.weights, tuple(c[::-1] for c in self.curves), self.reservation)

    def to_json(self) -> dict[str, Any]:
        return {
            "weights": [str(weight) for weight in self.weights],
            "curves": [[str(value) for value in curve] for curve in self.curves],
            "reservation": str(self.reservation),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            tuple(map(Fraction, stored["weights"])),
            tuple(tuple(map(Fraction, curve)) for curve in stored["curves"]),
            Fraction(stored["reservation"]),
        )
