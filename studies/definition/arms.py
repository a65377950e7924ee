"""Arms between subjects, conditions within them, and the orders of those conditions."""

from typing import Literal

from pydantic import Field

from foundation.messages import _
from studies.definition.spec import Line, Name, Spec


class Level(Spec):
    name: Name = Field(title=_("Short name"))
    label: Line = Field("", title=_("Label"))
    values: dict[Name, int | float | Line] = Field(
        default_factory=dict,
        max_length=50,
        title=_("Values"),
        description=_("Words or numbers that pages can show and test, like an earlier answer."),
    )


class Arm(Level):
    weight: int = Field(1, ge=1, le=20, title=_("Share of the participants"))


class Factor(Spec):
    """Neighbouring steps that name it are gone through once for each of its conditions."""

    name: Name = Field(title=_("Short name"))
    conditions: tuple[Level, ...] = Field(min_length=2, max_length=12, title=_("Conditions"))
    order: Literal["counterbalanced", "fixed"] = Field("counterbalanced", title=_("Order"))

    def orders(self) -> list[tuple[str, ...]]:
        """A Williams square: each condition is in each place, and after each other, as often."""
        names = [condition.name for condition in self.conditions]
        if self.order == "fixed":
            return [tuple(names)]
        size = len(names)
        first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]
        rows = [tuple(names[(index + shift) % size] for index in first) for shift in range(size)]
        return rows + [row[::-1] for row in rows] if size % 2 else rows
