"""Questions that have a right answer, and the kind of step that asks them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from pydantic import Field, model_validator

from foundation.messages import InputError, Message, _
from studies.definition.design import Design
from studies.definition.spec import Line, Prose, Spec
from studies.definition.variables import DECLINED, Values, Variable
from studies.definition.words import AS_WRITTEN, Words
from studies.models import Participant
from studies.questions import Question, QuestionName
from studies.questions.choice import Choice
from studies.questions.reading import typed_number
from studies.questions.sheet import Sheet
from studies.questions.text import Text
from studies.steps import Again, Done, Step
from studies.visits import Visit

if TYPE_CHECKING:
    from studies.bots.bot import Bot

_BOTS_SLIP, _CARELESS_BOTS_SLIP = 0.03, 0.8


class QuizQuestion(Spec):
    name: QuestionName = Field(title=_("Short name"), description=_("Its column in the data."))
    text: Prose = Field(min_length=1, title=_("Question"))
    options: tuple[Line, ...] = Field(
        (), max_length=50, title=_("Options"), description=_("With none, people type an answer.")
    )
    right: tuple[Line, ...] = Field(
        min_length=1,
        max_length=50,
        title=_("Right answers"),
        description=_("Every option that must be chosen, or every typed answer that you accept."),
    )
    feedback: Prose = Field("", title=_("Help to show after a wrong answer"))
    shuffle: bool = Field(False, title=_("Shuffle the order"))
    can_decline: bool = Field(False, title=_("Offer “Prefer not to say”"))

    @model_validator(mode="before")
    @classmethod
    def _one_right_answer(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("right"), str | int | float):
            return given | {"right": [given["right"]]}
        return given

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        if len(self.options) == 1:
            raise InputError(_("Give at least two options, or none."))
        if "" in self.options + self.right:
            raise InputError(_("An option or a right answer is empty."))
        for option in self.options:
            if self.options.count(option) > 1:
                raise InputError(_("“%(option)s” is listed twice."), option=option)
        for answer in self.right:
            if self.options and answer not in self.options:
                raise InputError(_("“%(answer)s” is not one of the options."), answer=answer)
        return self

    @cached_property
    def question(self) -> Question:
        asked = self.model_dump(include={"name", "text", "can_decline"})
        if not self.options:
            return Text(**asked, most_characters=500)
        listed = self.model_dump(include={"options", "shuffle"})
        return Choice(**asked, **listed, multiple=len(set(self.right)) > 1)

    def is_right(self, values: Values, words: Words = AS_WRITTEN) -> bool:
        question, given = self.question, values.get(self.name)
        if given is None or given == DECLINED:
            return False
        if not isinstance(question, Choice):
            accepted = (each for answer in self.right for each in words.every_version(answer))
            return _meaning(str(given)) in map(_meaning, accepted)
        return set(self.right) == {
            option.label
            for option in question.options
            if (values[question.name_of(option)] if question.multiple else given == option.name)
        }

    def posting(self, *, rightly: bool) -> dict[str, Any]:
        if not isinstance(self.question, Choice):
            return {self.name: self.right[0] if rightly else "A made-up wrong answer"}
        options = self.question.options
        names = [option.name for option in options if (option.label in self.right) == rightly]
        return {self.name: names if rightly and len(names) > 1 else [*names, options[0].name][0]}


def _meaning(typed: str) -> object:
    """Letter case, spacing, a full stop and the way a number is written make no difference."""
    words = " ".join(typed.casefold().split()).removesuffix(".")
    try:
        return typed_number(words)
    except InputError:
        return words


class Check(Step):
    is_check = True
    may_precede_arm = True
    template = "studies/steps/questionnaire.html"

    text: Prose = Field("", title=_("Text above the questions"))
    questions: tuple[QuizQuestion, ...] = Field((), max_length=50, title=_("Questions"))
    screen_out: bool = Field(
        False,
        title=_("End the study for people who fail"),
        description=_("Otherwise they go on, and the data says that they failed."),
    )

    @property
    def tries_allowed(self) -> int:
        return 1

    @property
    def asked(self) -> list[Question]:
        return [item.question for item in self.questions]

    def variables(self) -> Sequence[Variable]:
        title = self.title or self.name
        outcome = [Variable(f"{self.name}_passed", f"Passed the check “{title}”", "boolean")]
        if self.tries_allowed > 1:
            label = f"Tries at the check “{title}”"
            note = "The check's other columns hold the answers of the first try."
            most = self.tries_allowed
            outcome.append(Variable(f"{self.name}_tries", label, "integer", {}, 1, most, note))
        return [v for q in self.asked for v in (*q.variables(), *q.order_variables())] + outcome

    def problems(self, design: Design) -> Iterator[Message]:
        if not self.questions:
            yield Message(_("It has no questions yet."))

    def context(self, visit: Visit) -> dict[str, Any]:
        return Sheet.resumed(self.asked, visit).context(is_sent=False)

    def submit(self, visit: Visit, data: QueryDict) -> Done | Again:
        sheet = Sheet(self.asked, visit, data)
        if not sheet.is_complete:
            return Again(sheet.context(is_sent=True))
        tries = [*_tries(visit), sheet.values]
        if self._is_passed(sheet.values, visit) or len(tries) >= self.tries_allowed:
            return self._done(tries, visit)
        if visit.record:
            visit.record.state["tries"] = tries
        return Again(self._with_feedback(sheet, self.tries_allowed - len(tries)), 200)

    def time_out(self, visit: Visit, data: QueryDict) -> Done:
        tries, values = _tries(visit), Sheet(self.asked, visit, data).values
        return self._done(tries if values in tries[-1:] else [*tries, values], visit)

    def as_bot(self, bot: "Bot", visit: Visit) -> dict[str, Any]:
        slips = _CARELESS_BOTS_SLIP if bot.is_careless else _BOTS_SLIP
        posted: dict[str, Any] = {}
        for item in self.questions:
            posted |= item.posting(rightly=bot.random.random() >= slips)
        return posted

    def _is_passed(self, values: Values, visit: Visit) -> bool:
        return all(item.is_right(values, visit.words) for item in self.questions)

    def _done(self, tries: Sequence[Values], visit: Visit) -> Done:
        is_passed = self._is_passed(tries[-1], visit)
        values = {**tries[0], f"{self.name}_passed": is_passed}
        if self.tries_allowed > 1:
            values[f"{self.name}_tries"] = len(tries)
        is_out = self.screen_out and not is_passed
        return Done(values, Participant.Status.SCREENED_OUT if is_out else "")

    def _with_feedback(self, sheet: Sheet, tries_left: int) -> dict[str, Any]:
        for item, entry in zip(self.questions, sheet.entries, strict=True):
            if not item.is_right(sheet.values, sheet.visit.words):
                entry.fault, entry.feedback = gettext("This is not right yet."), item.feedback
        verdict = ngettext(
            "Have another look. You have %(tries)s more try.",
            "Have another look. You have %(tries)s more tries.",
            tries_left,
        )
        return sheet.context(is_sent=True) | {"verdict": verdict % {"tries": tries_left}}


def _tries(visit: Visit) -> list[Values]:
    return list(visit.record.state.get("tries", ())) if visit.record else []
