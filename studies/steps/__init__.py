"""Kinds of step. A new kind is one file here, with a class that extends `Step`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from django.http import QueryDict
from django.http.response import HttpResponseBase
from pydantic import BeforeValidator, Field, SerializeAsAny

from foundation.messages import Message, _
from studies.definition.kinds import Kinds
from studies.definition.rules import Rule
from studies.definition.spec import Line, Name, Spec
from studies.definition.variables import Values, Variable

if TYPE_CHECKING:
    from studies.bots.bot import Bot
    from studies.definition.design import Design
    from studies.models import Participant
    from studies.visits import Visit


@dataclass(frozen=True)
class Done:
    """The page is finished."""

    values: Values = field(default_factory=dict)
    """By the names of the step's variables."""
    ends_as: str = ""
    """A `Participant.Status` that ends the study here, such as declined or screened out."""


@dataclass(frozen=True)
class Again:
    """Show the page once more, with this context: a form with its errors, say."""

    context: dict[str, Any] = field(default_factory=dict)
    status: int = 422
    """With 302 the page is fetched afresh, from the step's state. With 204 nothing is sent."""


class Step(Spec):
    kind_title: ClassVar[str]
    kind_description: ClassVar[str]
    template: ClassVar[str]
    """Extends studies/taking/page.html, which has the form, the timer and the button."""
    may_precede_arm: ClassVar[bool] = False
    """Its code never looks at the arm, so people whom it turns away need not be randomised."""
    is_task: ClassVar[bool] = True
    """The builder offers tasks apart from the pages that any study has."""
    is_check: ClassVar[bool] = False
    """A check records whether it was passed, as the boolean `<name>_passed`."""

    kind: str
    name: Name = Field(title=_("Short name"))
    title: Line = Field("", title=_("Heading"))
    arms: tuple[Name, ...] = Field((), title=_("Only in these arms"))
    within: Name | None = Field(None, title=_("Repeat for each condition of"))
    show_if: tuple[Rule, ...] = Field((), max_length=20, title=_("Show only if"))
    min_seconds: int = Field(0, ge=0, le=3600, title=_("Least seconds on the page"))
    max_seconds: int | None = Field(None, ge=1, le=86_400, title=_("Most seconds on the page"))

    def earlier[S: Step](self, design: "Design", kind: type[S], arm: str = "") -> list[S]:
        """The steps of that kind before this one, in the arm if one is named."""
        return [
            step
            for step in takewhile(lambda step: step.name != self.name, design.steps)
            if isinstance(step, kind) and (not arm or not step.arms or arm in step.arms)
        ]

    def variables(self) -> Sequence[Variable]:
        return ()

    def problems(self, design: "Design") -> Iterator[Message]:
        """What is wrong with it among the other steps, such as a result before any ballot."""
        return iter(())

    def context(self, visit: "Visit") -> dict[str, Any]:
        """For the template. In a protocol the visit has no participant, and nothing may be made."""
        return {}

    def divert(self, visit: "Visit") -> HttpResponseBase | Done | None:
        """Before each showing: send the person elsewhere, or finish without a page."""
        return None

    def submit(self, visit: "Visit", data: QueryDict) -> Done | Again:
        """Runs in the transaction that stores the outcome, once for each page."""
        return Done()

    def is_refusal(self, data: QueryDict) -> bool:
        """Saying no never has to wait for `min_seconds`."""
        return False

    def time_out(self, visit: "Visit", data: QueryDict) -> Done:
        """Keep what can be kept of a page whose time has run out."""
        return Done()

    def as_bot(self, bot: "Bot", visit: "Visit") -> dict[str, Any]:
        """What a bot posts. It may first go through other pages with `bot.browser`."""
        return {}

    def erase(self, participant: "Participant") -> None:
        """Delete what the step stored in other apps, when the person withdraws."""


STEPS = Kinds(Step, __name__)
AnyStep = Annotated[SerializeAsAny[Step], BeforeValidator(STEPS.read)]
