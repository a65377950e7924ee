"""What every part of a study's definition is made of.

The designer builds its forms from the fields: `title` is the label and `description` the hint,
both marked for translation. A validator refuses with `InputError`.
"""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*(_[a-z0-9]+)*$", max_length=40)]
"""Valid as a column in R, Stata, SPSS and pandas. Two underscores are kept for joining names."""
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
Prose = Annotated[
    str, StringConstraints(max_length=50_000), Field(json_schema_extra={"format": "markdown"})
]
"""Markdown, in which `{{ name }}` stands for an earlier answer."""


class Spec(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )
