"""Scores that are worked out from answers."""

from typing import Literal

from pydantic import Field

from foundation.messages import _
from studies.definition.spec import Line, Name, Spec


class Scale(Spec):
    name: Name = Field(title=_("Short name"))
    label: Line = Field("", title=_("Label"))
    items: tuple[Line, ...] = Field(min_length=1, max_length=200, title=_("Items"))
    reversed: tuple[Line, ...] = Field((), title=_("Items that count the other way round"))
    score: Literal["mean", "sum", "negated_sum"] = Field("mean", title=_("Score"))
