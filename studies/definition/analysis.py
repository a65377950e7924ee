"""What is settled before any data comes in: who is left out, and what is compared."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pydantic import Field

from foundation.messages import Message, _
from studies.definition.rules import Rule
from studies.definition.spec import Line, Spec

if TYPE_CHECKING:
    from studies.definition.design import Design


class Exclusions(Spec):
    """They flag rows, and never delete one."""

    incomplete: bool = Field(default=True, title=_("Leave out people who did not finish"))
    under_seconds: int = Field(
        default=0,
        ge=0,
        le=86_400,
        title=_("Leave out people who finished in under this many seconds"),
        description=_("0 leaves nobody out."),
    )
    under_percent: int = Field(
        default=0,
        ge=0,
        le=99,
        title=_("Leave out people who took under this percentage of the usual time"),
        description=_("The usual time is the median in their arm. Try 33. 0 leaves nobody out."),
    )
    failed_checks: int = Field(
        default=1,
        ge=0,
        le=200,
        title=_("Leave out people who failed this many checks, or more"),
        description=_("Attention and comprehension checks both count. 0 leaves nobody out."),
    )
    any_of: tuple[Rule, ...] = Field(
        default=(), max_length=20, title=_("Also leave out people of whom any of these is true")
    )


class Comparison(Spec):
    label: Line = Field(
        default="", title=_("Label"), description=_("Such as the hypothesis it tests.")
    )
    outcome: Line = Field(
        min_length=1, title=_("Outcome"), description=_("The short name of a number or a score.")
    )
    before: Line = Field(
        default="",
        title=_("The same measure, taken earlier"),
        description=_("Name one to compare the change from it to the outcome."),
    )
    between: Line = Field(
        default="arm",
        title=_("Compare between"),
        description=_(
            "“arm”, a within-subject factor, or an answer that sorts people into groups. "
            "“time” compares before with after."
        ),
    )
    against: Line = Field(
        default="",
        title=_("Compare each group with this one"),
        description=_("Such as the control arm. Leave it empty to compare every pair."),
    )
    cluster: Line = Field(
        default="",
        title=_("People belong together by"),
        description=_(
            "Where people affect each other, name what records their room. "
            "Each room’s mean then counts once."
        ),
        json_schema_extra={"picks": "variable", "folded": True},
    )

    def problems(self, design: "Design") -> Iterator[Message]:
        from studies.comparing import Names  # Which reads whole designs.

        if problem := Names(design).problem(self):
            yield problem
