"""What every kind's drawing is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from django.utils.formats import number_format
from django.utils.translation import gettext

from allocations.engine.model import Chosen
from allocations.engine.problem import Problem, Question
from allocations.engine.sheets import plain_number

if TYPE_CHECKING:
    from allocations.drawing.figures import Figure


@dataclass(frozen=True)
class Ask:
    """A "why not?" that the reader can ask by pointing."""

    url: str
    wording: str


@dataclass(frozen=True)
class Entry:
    """A guest, an item, a task, a stop or somebody on a shift."""

    text: str
    note: str = ""
    ask: Ask | None = None
    is_yours: bool = False
    is_changed: bool = False


@dataclass(frozen=True)
class Group:
    """A table, a person's tasks, a route or a slot."""

    title: str
    entries: list[Entry]
    note: str = ""
    ask: Ask | None = None
    is_yours: bool = False
    percent_full: int | None = None
    figure: "Figure | None" = None
    line_style: int | None = None


@dataclass(frozen=True)
class Drawing:
    groups: list[Group]
    header: list[str]
    rows: list[list[str | int | Decimal]]
    """The same plan as a table, which is also what is exported."""
    summary: str = ""
    """What the plan gives the reader, in a sentence."""
    hint: str = ""
    """What they can point at."""
    figure: "Figure | None" = None
    columns: list[str] = field(default_factory=list)
    grid: list[tuple[str, list[Group | None]]] = field(default_factory=list)
    """With `columns`, a timetable, drawn in place of the groups."""


@dataclass(frozen=True)
class Scene:
    problem: Problem
    chosen: Chosen
    before: Chosen
    viewer: str | None = None
    link: Callable[[Question], str] | None = None
    named: Callable[[str], str] = str
    """Gives a name as the viewer reads it. Questions and decisions keep the originals."""

    def ask(self, name: str, *about: str) -> Ask | None:
        if self.viewer is None or self.link is None:
            return None
        fields = next(kind.fields for kind in self.problem.questions if kind.name == name)
        question = Question(name, dict(zip(fields, (self.viewer, *about), strict=True)))
        wording = self.problem.word(question).naming(self.named)
        return Ask(self.link(question), wording.render(gettext))

    def is_changed(self, *decision: str) -> bool:
        return (decision in self.chosen) != (decision in self.before)


def exact(number: int | Fraction) -> Decimal:
    return Decimal(plain_number(number))


def shown(number: int | Fraction) -> str:
    return number_format(exact(number))


def percent(part: Fraction | int, whole: Fraction | int) -> int:
    return round(100 * part / whole) if whole else 0
