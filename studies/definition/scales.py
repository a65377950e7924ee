"""Scores that are worked out from answers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from foundation.messages import InputError, Message, _
from studies.definition.spec import Line, Name, Spec
from studies.definition.variables import Values, Variable, column_name

if TYPE_CHECKING:
    from studies.definition.design import Column, Design


class Scale(Spec):
    name: Name = Field(title=_("Short name"))
    label: Line = Field("", title=_("Label"))
    items: tuple[Line, ...] = Field(min_length=1, max_length=200, title=_("Items"))
    reversed: tuple[Line, ...] = Field((), title=_("Items that count the other way round"))
    score: Literal["mean", "sum", "negated_sum"] = Field("mean", title=_("Score"))
    percent_needed: int = Field(
        80,
        ge=1,
        le=100,
        title=_("Per cent of the items that must be answered"),
        description=_("With fewer there is no score. A missing item counts as the others' mean."),
    )

    @model_validator(mode="after")
    def _items_fit(self) -> Self:
        for item in self.items:
            if self.items.count(item) > 1:
                raise InputError(_("“%(option)s” is listed twice."), option=item)
        for item in self.reversed:
            if item not in self.items:
                raise InputError(_("“%(item)s” is reversed, but is not an item."), item=item)
        return self

    @property
    def items_needed(self) -> int:
        return -(-len(self.items) * self.percent_needed // 100)

    def problems(self, design: "Design") -> Iterator[Message]:
        found = self._columns(design)
        for item, columns in found.items():
            variable = next((column.variable for column in columns.values()), None)
            if variable is None:
                yield Message(_("No question is called “%(item)s”."), {"item": item})
            elif not variable.is_numeric:
                yield Message(_("The answer to “%(item)s” is not a number."), {"item": item})
            elif item in self.reversed and None in _limits(variable):
                yield Message(
                    _("“%(item)s” needs a lowest and a highest answer to be reversed."),
                    {"item": item},
                )
        if len({frozenset(columns) for columns in found.values() if set(columns) - {""}}) > 1:
            yield Message(_("Its items are repeated under different factors."))

    def variable(self, design: "Design") -> Variable:
        limits = [
            next((_limits(column.variable) for column in columns.values()), (None, None))
            for columns in self._columns(design).values()
        ]
        # The extremes that can be reached with some items missing.
        lows = sorted(low for low, _high in limits if low is not None)
        highs = sorted((high for _low, high in limits if high is not None), reverse=True)
        least, most = (
            self.combine(ends[: self.items_needed]) if len(ends) == len(limits) else None
            for ends in (lows, highs)
        )
        if self.score == "negated_sum":
            least, most = most, least
        items = ", ".join(f"{i} (reversed)" if i in self.reversed else i for i in self.items)
        note = (
            f"{self.score.replace('_', ' ').capitalize()} of {items}. Needs {self.items_needed} "
            f"of {len(self.items)} answered; a missing item counts as the mean of the others."
        )
        return Variable(self.name, self.label or self.name, "number", {}, least, most, note)

    def combine(self, answers: list[float]) -> float | None:
        if len(answers) < self.items_needed:
            return None
        if self.score == "mean":
            return math.fsum(answers) / len(answers)
        total = math.fsum(answers) * len(self.items) / len(answers)
        return total if self.score == "sum" else 0 - total

    def scores(self, design: "Design") -> Iterator["Score"]:
        """One, or one for each condition under which its items are repeated."""
        if any(self.problems(design)):
            return
        found, variable = self._columns(design), self.variable(design)
        conditions = [name for columns in found.values() for name in columns if name] or [""]
        for condition in dict.fromkeys(conditions):
            items = []
            for item, columns in found.items():
                column = columns.get(condition) or columns[""]
                mirror = sum(end or 0 for end in _limits(column.variable))
                items.append(Item(column.name, mirror if item in self.reversed else None))
            yield Score(column_name(self.name, condition), self, variable, condition, tuple(items))

    def _columns(self, design: "Design") -> dict[str, dict[str, "Column"]]:
        """For each item, its columns by condition, with "" where it is asked once."""
        found: dict[str, dict[str, Column]] = {item: {} for item in self.items}
        for column in design.columns.values():
            if column.name in found:
                found[column.name][""] = column
            if column.variable.name in found and column.page.condition:
                found[column.variable.name][column.page.condition.name] = column
        return found


@dataclass(frozen=True)
class Item:
    column: str
    mirror: float | None
    """Of a reversed item: its lowest plus its highest answer, from which an answer is taken."""


@dataclass(frozen=True)
class Score:
    """A scale under one condition, or under none."""

    name: str
    scale: Scale
    variable: Variable
    condition: str
    items: tuple[Item, ...]

    def keyed(self, values: Values) -> list[float | None]:
        """The answers, all counting the same way. None where missing or declined."""
        keyed: list[float | None] = []
        for item in self.items:
            answer = values.get(item.column)
            if answer is None or isinstance(answer, str):
                keyed.append(None)
            else:
                keyed.append(float(answer if item.mirror is None else item.mirror - answer))
        return keyed

    def of(self, values: Values) -> float | None:
        return self.scale.combine([answer for answer in self.keyed(values) if answer is not None])


def scores(design: "Design", values: Values) -> Values:
    """By column, from answers by column."""
    return {name: score.of(values) for name, score in design.scores.items()}


def _limits(variable: Variable) -> tuple[float | None, float | None]:
    return (0, 1) if variable.kind == "boolean" else (variable.least, variable.most)
