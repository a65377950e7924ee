"""The columns of a study's table, and how those of several versions sit side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from studies.definition.scales import Scale
from studies.definition.variables import Variable

if TYPE_CHECKING:
    from studies.definition.design import Design

FLAGS = {
    "excluded_incomplete": "Left out: did not finish, was not let in, or has no answers kept",
    "excluded_too_fast": "Left out: finished too quickly",
    "excluded_failed_checks": "Left out: failed checks",
    "excluded_by_rule": "Left out: one of the study’s own rules applies",
}
_OWN: tuple[tuple[str, str, Literal["text", "category", "number", "boolean"]], ...] = (
    ("participant", "A random name for the row, which is no panel’s id", "text"),
    ("mode", "Whether the row is a person or a bot", "category"),
    ("version", "Version of the study", "category"),
    ("status", "How far the participant got", "category"),
    ("arm", "Arm", "category"),
    ("page_language", "The languages in which their pages were shown, in order of use", "text"),
    ("started_at", "When they started, in UTC", "text"),
    ("ended_at", "When they ended, in UTC", "text"),
    ("seconds", "Seconds from start to end", "number"),
    ("excluded", "Left out of the analysis, for any reason", "boolean"),
)
OWN = {name: Variable(name, label, kind) for name, label, kind in _OWN} | {
    name: Variable(name, label, "boolean") for name, label in FLAGS.items()
}
RESERVED = frozenset(OWN)
TIMES = ("started_at", "ended_at")


@dataclass(frozen=True)
class Measure:
    """An answer or a score, under one condition."""

    variable: Variable
    condition: str = ""
    step: str = ""
    scale: Scale | None = None
    items: tuple[tuple[str, Variable], ...] = ()
    """A score's columns, in the order of its scale's items."""

    @property
    def meaning(self) -> object:
        """Equal only where answers can share a column."""
        return self.variable, self.condition, self.scale, self.items


def measures(design: "Design") -> dict[str, Measure]:
    found = {
        name: Measure(
            c.variable, c.page.condition.name if c.page.condition else "", c.page.step.name
        )
        for name, c in design.columns.items()
    }
    for page in design.pages():  # Arms can word one question differently.
        for variable in page.step.variables():
            first = found[name := page.column(variable.name)]
            if variable != design.columns[name].variable:
                levels = "; ".join(f"{value} = {label}" for value, label in variable.levels.items())
                note = f"{first.variable.note} In step {page.step.name}: {variable.label} {levels}"
                found[name] = replace(first, variable=replace(first.variable, note=note.strip()))
    for name, score in design.scores.items():
        items = tuple((item.column, found[item.column].variable) for item in score.items)
        found[name] = Measure(score.variable, score.condition, scale=score.scale, items=items)
    return found


def order_column(factor: str) -> str:
    """No answer's column has three underscores in a row."""
    return f"{factor}___order"


@dataclass(frozen=True)
class Layout:
    measures: dict[str, Measure]
    """By column of the table."""
    places: dict[str, dict[str, str]]
    """For each version, the table's column for each of its own."""


def lay_out(designs: Sequence[tuple[str, "Design"]]) -> Layout:
    """Takes versions oldest first. What was asked differently earlier gets a column of its own."""
    layout = Layout({}, {})
    earlier: dict[str, list[str]] = {}
    for version, design in reversed(designs):
        place = layout.places[version] = {}
        for name, measure in measures(design).items():
            taken = earlier.setdefault(name, [])
            column = next((c for c in taken if layout.measures[c].meaning == measure.meaning), None)
            if column is None:
                column = f"{name}___v{version}" if taken or name in RESERVED else name
                taken.append(column)
                layout.measures[column] = measure
            place[name] = column
    return layout


def own_variables(
    designs: Sequence[tuple[str, "Design"]], **levels: Mapping[int | str, str]
) -> dict[str, Variable]:
    """The columns that every study has, and the order of each factor's conditions."""
    arms: dict[int | str, str] = {}
    orders = {}
    for _version, design in designs:
        arms |= {arm.name: arm.label or arm.name for arm in design.arms}
        for factor in design.within:
            name = order_column(factor.name)
            orders[name] = Variable(name, f"Order of the conditions of {factor.name}", "text")
    levels |= {"arm": arms, "version": {version: version for version, _design in designs}}
    return {name: replace(v, levels=levels.get(name, {})) for name, v in OWN.items()} | orders
