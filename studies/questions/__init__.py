"""Kinds of question. A new kind is one file here, with a class that extends `Question`."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from django.http import QueryDict
from pydantic import AfterValidator, BeforeValidator, Field, SerializeAsAny

from foundation.messages import InputError, _
from studies import prose
from studies.definition.kinds import Kinds
from studies.definition.rules import Rule
from studies.definition.spec import Line, Name, Prose, Spec
from studies.definition.variables import DECLINED, Values, Variable

if TYPE_CHECKING:
    from studies.bots.bot import Bot

DECLINE = "-"
"""What a radio button for “prefer not to say” posts. No option can have this name."""


def _free(name: str) -> str:
    if name in ("page", "csrfmiddlewaretoken"):
        raise InputError(_("Every page uses the name “%(name)s”. Choose another."), name=name)
    return name


QuestionName = Annotated[Name, AfterValidator(_free)]


class Question(Spec):
    kind_title: ClassVar[str]
    kind_description: ClassVar[str]

    kind: str
    name: QuestionName = Field(title=_("Short name"), description=_("Its column in the data."))
    text: Prose = Field(min_length=1, title=_("Question"))
    hint: Line = Field("", title=_("Hint"), description=_("Smaller words under the question."))
    optional: bool = Field(False, title=_("May be left empty"))
    can_decline: bool = Field(False, title=_("Offer “Prefer not to say”"))
    show_if: tuple[Rule, ...] = Field((), max_length=20, title=_("Show only if"))

    @property
    def template(self) -> str:
        return f"studies/questions/{self.kind}.html"

    @property
    def label(self) -> str:
        return prose.plain(self.text)

    @property
    def has_decline_box(self) -> bool:
        """Where the answers are radio buttons, declining is one more of those instead."""
        return self.can_decline

    def variables(self) -> Sequence[Variable]:
        raise NotImplementedError

    def parse(self, data: QueryDict) -> Values:
        """A value for each variable, None where it is empty. Refuses with `InputError`."""
        raise NotImplementedError

    def context(self, data: QueryDict, shuffler: Random | None) -> dict[str, Any]:
        """For the template, with what `data` holds filled in."""
        return {"typed": data.get(self.name, "")}

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        """What a bot posts."""
        raise NotImplementedError

    def order_variables(self) -> Sequence[Variable]:
        """Of a question that shuffles: the order in which a person saw its parts."""
        return ()

    def order_values(self, shuffler: Random | None) -> Values:
        return {}

    def read(self, data: QueryDict) -> Values:
        """Declining wins over anything that was typed as well, which is then not kept."""
        if self.has_decline_box and data.get(f"{self.name}-declined"):
            return dict.fromkeys((variable.name for variable in self.variables()), DECLINED)
        return self.parse(data)

    def require(self, values: Values) -> None:
        if all(value is None for value in values.values()):
            if self.can_decline:
                raise InputError(_("Answer this question, or choose “Prefer not to say”."))
            raise InputError(_("Answer this question."))

    def declining(self) -> dict[str, Any]:
        """What a person posts who prefers not to say."""
        if self.has_decline_box:
            return {f"{self.name}-declined": "on"}
        return {variable.name: DECLINE for variable in self.variables()}


QUESTIONS = Kinds(Question, __name__)
AnyQuestion = Annotated[SerializeAsAny[Question], BeforeValidator(QUESTIONS.read)]
