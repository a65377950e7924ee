"""An integer program whose parts have names, so that an answer can be put into words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from typing import Literal, NamedTuple

from foundation.messages import Message

type Number = int | Fraction
type Decision = tuple[str, ...]
type Chosen = frozenset[Decision]
type Aim = Literal["quality", "changes"]


@dataclass(frozen=True, slots=True)
class Helper:
    """A variable that follows from the decisions, such as “these two share a table”."""

    name: str
    of: tuple[str, ...]


type Variable = Decision | Helper


class Row(NamedTuple):
    """low ≤ Σ weight × variable ≤ high."""

    weights: Mapping[Variable, Number]
    low: Number | None = None
    high: Number | None = None

    def holds(self, values: Mapping[Variable, int]) -> bool:
        total = sum(weight for variable, weight in self.weights.items() if values.get(variable))
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)


def count(variables: Iterable[Variable], low: int | None = None, high: int | None = None) -> Row:
    return Row(dict.fromkeys(variables, 1), low, high)


@dataclass(frozen=True)
class Rule:
    """A constraint that a person would recognise."""

    key: tuple[str, ...]
    wording: Message = field(compare=False)
    rows: tuple[Row, ...] = field(compare=False)
    discreet: Message | None = field(default=None, compare=False)
    """Where the wording gives away something personal: what to tell all but the organiser."""


class Term(NamedTuple):
    """One person's part of the aim, which counts when the variable is 1."""

    person: str
    amount: Fraction
    about: Message
    variable: Variable
    private: bool = True


@dataclass(frozen=True)
class Model:
    decisions: list[Decision]
    rules: list[Rule]
    terms: list[Term]
    givens: list[Row] = field(default_factory=list)
    """What goes without saying, such as that nobody sits at two tables. Never blamed."""
    helpers: Mapping[Helper, int] = field(default_factory=dict)
    """Each with its greatest value. Rules and terms use only those that are 0 or 1."""
    links: Callable[[], Iterable[Row]] = tuple
    """Tie the helpers to the decisions. They can be many, so they are made only for HiGHS."""

    @cached_property
    def unit(self) -> Fraction:
        """The value of any plan is a whole number of these."""
        return common_unit(term.amount for term in self.terms)


class Found(NamedTuple):
    """What a kind's own search found. Exact, with no plan, means that there is none."""

    chosen: Chosen | None
    exact: bool
    ceiling: int | None = None
    """No plan has more of the goal's gains than this."""


@dataclass(frozen=True)
class Goal:
    """For a kind's own search: most of per_unit × gain − per_change × changes."""

    gains: Mapping[Variable, int]
    """In the model's units, and signed so that more is better."""
    rules: list[Rule]
    before: Chosen = frozenset()
    per_unit: int = 1
    per_change: int = 0


def common_unit(numbers: Iterable[Number]) -> Fraction:
    distinct = set(numbers)
    above = gcd(*(number.numerator for number in distinct))
    return Fraction(above or 1, lcm(*(number.denominator for number in distinct)))
