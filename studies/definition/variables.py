"""What a study records. Conditions, the analysis, exports and the codebook all read these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

type Value = bool | int | float | str | None
"""None where there is no answer."""
type Values = Mapping[str, Value]

DECLINED: Final = "\x1edeclined"
"""Stored for “prefer not to say”. No form lets a person type its first character."""


@dataclass(frozen=True)
class Variable:
    name: str
    label: str
    kind: Literal["integer", "number", "boolean", "category", "text"]
    levels: Mapping[int | str, str] = field(default_factory=dict)
    """Labels by stored value: all of a category's, and any of a rating's."""
    least: float | None = None
    most: float | None = None
    note: str = ""
    """For the codebook: the unit, or which way is more."""
    ticks: tuple[str, ...] = ()
    """Of the text that lists what was ticked: each option's own yes-or-no variable."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("integer", "number", "boolean")


def column_name(variable: str, condition: str) -> str:
    """A variable that is asked under each within-subject condition has a column for each."""
    return f"{variable}__{condition}" if condition else variable
