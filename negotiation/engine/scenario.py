"""What is negotiated, and what each party wants of it."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from foundation.messages import InputError, _
from foundation.tables.text import excerpt

MAX_ISSUES = 100
MAX_LEVELS = 10_000
MAX_LEVELS_IN_ALL = 100_000
MAX_NAME = 300

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

type Outcome = tuple[int, ...]
"""The place of the chosen level, for each issue."""


@dataclass(frozen=True)
class Issue:
    name: str
    levels: tuple[str, ...]
    ordered: bool = False
    """The levels run from less to more, so a line through them means something."""

    def __post_init__(self) -> None:
        name = excerpt(self.name)
        if not self.name.strip():
            raise InputError(_("Every issue needs a name."))
        check_level_count(self.name, len(self.levels))
        if not all(level.strip() for level in self.levels):
            raise InputError(_("A level of %(issue)s has no name."), issue=name)
        if len(longest := max(self.name, *self.levels, key=len)) > MAX_NAME:
            raise InputError(
                _("%(name)s is too long. A name can have up to %(most)s characters."),
                name=excerpt(longest),
                most=MAX_NAME,
            )
        if _NOT_IN_XML.search("".join((self.name, *self.levels))):
            raise InputError(
                _("%(issue)s holds a character that cannot be shown. Type it again."), issue=name
            )
        if twice := _repeated(self.levels):
            raise InputError(
                _("%(issue)s has the level %(level)s twice."), issue=name, level=excerpt(twice)
            )


@dataclass(frozen=True)
class Domain:
    issues: tuple[Issue, ...]

    def __post_init__(self) -> None:
        check_issue_count(len(self.issues))
        if sum(len(issue.levels) for issue in self.issues) > MAX_LEVELS_IN_ALL:
            raise InputError(
                _("There can be up to %(most)s levels in all."), most=f"{MAX_LEVELS_IN_ALL:,}"
            )
        if twice := _repeated(issue.name for issue in self.issues):
            raise InputError(_("Two issues are called %(name)s."), name=excerpt(twice))

    @property
    def size(self) -> int:
        return math.prod(len(issue.levels) for issue in self.issues)

    def named(self, outcome: Outcome) -> dict[str, str]:
        pairs = zip(self.issues, outcome, strict=True)
        return {issue.name: issue.levels[level] for issue, level in pairs}

    def name_lists(self) -> list[Sequence[str]]:
        return [[issue.name for issue in self.issues], *(issue.levels for issue in self.issues)]

    def renamed(self, named: Callable[[str], str]) -> "Domain":
        """For a reader of another language. Unchanged if those names would not make a domain."""
        try:
            return Domain(
                tuple(
                    Issue(named(issue.name), tuple(map(named, issue.levels)), issue.ordered)
                    for issue in self.issues
                )
            )
        except InputError:
            return self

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

    def __post_init__(self) -> None:
        # Dividing whole numbers would give floats, and floats split ties.
        object.__setattr__(self, "weights", tuple(map(_exact, self.weights)))
        object.__setattr__(self, "curves", tuple(tuple(map(_exact, c)) for c in self.curves))
        object.__setattr__(self, "reservation", _exact(self.reservation))
        check_issue_count(len(self.weights))
        if len(self.weights) != len(self.curves):
            raise InputError(_("Every issue needs both a weight and a curve."))
        if min(self.weights) < 0:
            raise InputError(_("A weight cannot be less than 0."))
        if not any(self.weights):
            raise InputError(_("Every weight is 0. At least one issue must matter."))
        for number, curve in enumerate(self.curves, 1):
            check_curve(f"#{number}", curve)
        if abs(self.reservation) > 1:
            raise InputError(
                _("The reservation value, which is the worth of no deal, must be from -1 to 1.")
            )

    @property
    def shape(self) -> tuple[int, ...]:
        """How many levels each issue has."""
        return tuple(map(len, self.curves))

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


def check_issue_count(count: int) -> None:
    if not count:
        raise InputError(_("There must be at least one issue."))
    if count > MAX_ISSUES:
        raise InputError(_("There can be up to %(most)s issues."), most=MAX_ISSUES)


def check_level_count(issue: str, count: int) -> None:
    if count < 1:
        raise InputError(_("%(issue)s has no levels to choose from."), issue=excerpt(issue))
    if count > MAX_LEVELS:
        raise InputError(
            _("%(issue)s has too many levels. An issue can have up to %(most)s."),
            issue=excerpt(issue),
            most=f"{MAX_LEVELS:,}",
        )


def check_curve(issue: str, curve: tuple[Fraction, ...]) -> None:
    check_level_count(issue, len(curve))
    if min(curve) < 0:
        raise InputError(
            _("A level of issue %(issue)s is worth less than 0."), issue=excerpt(issue)
        )
    if not any(curve):
        raise InputError(
            _("Every level of issue %(issue)s is worth 0. At least one must be worth more."),
            issue=excerpt(issue),
        )


def as_read(name: str) -> str:
    """A name without the differences that a reader cannot see."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _repeated(names: Iterable[str]) -> str | None:
    seen = set()
    for name in map(as_read, names):
        if name in seen:
            return name
        seen.add(name)
    return None


def _exact(number: Fraction | float) -> Fraction:
    """A float counts as the decimal that it prints as: 0.1 is a tenth."""
    return number if isinstance(number, Fraction) else Fraction(str(number))
