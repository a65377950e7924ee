from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from django.http.response import HttpResponseBase
from pydantic import Field

from foundation.messages import Message, _
from studies.definition import scales
from studies.definition.design import Design
from studies.definition.rules import Rule
from studies.definition.spec import Prose
from studies.definition.variables import Values, Variable
from studies.models import Participant
from studies.questions import AnyQuestion
from studies.questions.sheet import Sheet, filled_by
from studies.steps import Again, Done, Step
from studies.visits import Visit

if TYPE_CHECKING:
    from studies.bots.bot import Bot


class Questionnaire(Step):
    kind_title = _("Questionnaire")
    kind_description = _("A page of questions: ratings, choices, numbers, rankings and more.")
    template = "studies/steps/questionnaire.html"
    may_precede_arm = True
    is_task = False

    kind: Literal["questionnaire"] = "questionnaire"
    text: Prose = Field("", title=_("Text above the questions"))
    questions: tuple[AnyQuestion, ...] = Field((), max_length=200, title=_("Questions"))
    screen_out_if: tuple[Rule, ...] = Field(
        (),
        max_length=20,
        title=_("Screen people out if"),
        description=_("The study ends here for anyone of whom any one of these is true."),
    )

    def variables(self) -> Sequence[Variable]:
        return [v for q in self.questions for v in (*q.variables(), *q.order_variables())]

    def problems(self, design: Design) -> Iterator[Message]:
        if not self.questions:
            yield Message(_("It has no questions yet."))
        here = {variable.name for variable in self.variables()}
        above: set[str] = set()
        for question in self.questions:
            for name in sorted({rule.variable for rule in question.show_if} & (here - above)):
                yield Message(
                    _("“%(question)s” depends on “%(name)s”, which must then come above it."),
                    {"question": question.name, "name": name},
                )
            above |= {variable.name for variable in question.variables()}

    def context(self, visit: Visit) -> dict[str, Any]:
        return Sheet.resumed(self.questions, visit).context(is_sent=False)

    def divert(self, visit: Visit) -> HttpResponseBase | Done | None:
        if self.text or Sheet(self.questions, visit, QueryDict()).entries:
            return None
        return self._done(visit, {})

    def submit(self, visit: Visit, data: QueryDict) -> Done | Again:
        sheet = Sheet(self.questions, visit, data)
        if sheet.is_complete:
            return self._done(visit, sheet.values)
        return Again(sheet.context(is_sent=True), 422 if sheet.has_faults else 200)

    def time_out(self, visit: Visit, data: QueryDict) -> Done:
        return self._done(visit, Sheet(self.questions, visit, data).values)

    def as_bot(self, bot: "Bot", visit: Visit) -> dict[str, Any]:
        return filled_by(bot, self.questions)

    def _done(self, visit: Visit, answers: Values) -> Done:
        known = {**visit.values, **answers, **{visit.page.column(n): v for n, v in answers.items()}}
        known |= scales.scores(visit.design, known)
        for scale in visit.design.scales:
            known[scale.name] = known.get(visit.page.column(scale.name), known.get(scale.name))
        is_out = any(rule.holds(known) for rule in self.screen_out_if)
        return Done(answers, Participant.Status.SCREENED_OUT if is_out else "")
