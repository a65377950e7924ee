"""Predicting what the rescue robots do, after an answer about another plan."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from django.utils.translation import gettext
from pydantic import Field, field_validator

from explanations.engine.teams.plans import Plan, read_plan
from explanations.engine.teams.rescue.names import ROBOTS, TASKS
from explanations.teams import showing
from foundation.messages import Message, _
from studies.definition.rules import Rule, all_hold
from studies.definition.spec import Line, Prose
from studies.definition.variables import Value, Values, Variable
from studies.questions import QuestionName
from studies.questions.choice import Choice
from studies.questions.sheet import Sheet
from studies.steps import Again, Done, Step
from studies.visits import Visit

if TYPE_CHECKING:
    from explanations.engine.teams.asking import Answer
    from studies.bots.bot import Bot
    from studies.definition.design import Design

_BOTS_ARE_RIGHT_ABOVE = -0.25  # Six times in ten.


class TeamPrediction(Step):
    kind_title = _("Robot prediction")
    kind_description = _("Asks whether a team of rescue robots ever follows a plan, and scores it.")
    template = "studies/tasks/team_prediction.html"

    kind: Literal["team_prediction"] = "team_prediction"
    name: QuestionName = Field(title=_("Short name"))
    text: Prose = Field("", title=_("Text above the plans"))
    plan: Line = Field(
        "",
        title=_("Plan to predict"),
        description=_(
            "Such as “rubble by a+b, fire”. The tasks are fire, gas, rubble and person, and the "
            "robots are a, b and c."
        ),
    )
    example: Line = Field(
        "",
        title=_("Plan that is answered first"),
        description=_("Written in the same way. Leave it empty to give no example."),
    )
    explain_if: tuple[Rule, ...] = Field(
        (),
        max_length=20,
        title=_("Give the example’s reasons only if"),
        description=_("Other people learn only whether it was seen, and which step fails."),
    )

    @field_validator("plan", "example")
    @classmethod
    def _can_be_read(cls, text: str) -> str:
        if text:
            _read(text)
        return text

    def variables(self) -> Sequence[Variable]:
        said: dict[int | str, str] = {"yes": "The team does it", "no": "It never does"}
        return [
            Variable(self.name, f"Prediction for: {self.plan}", "category", said),
            Variable(f"{self.name}_seen", f"The team was seen to follow: {self.plan}", "boolean"),
            Variable(
                f"{self.name}_right",
                f"Predicted rightly: {self.plan}",
                "boolean",
                note="No answer within a time limit counts as wrong.",
            ),
        ]

    def problems(self, design: "Design") -> Iterator[Message]:
        if not self.plan:
            yield Message(_("It has no plan to predict yet."))
        elif self.example and _read(self.example) == _read(self.plan):
            yield Message(_("Its example is the plan to predict, and so gives the answer away."))

    def context(self, visit: Visit) -> dict[str, Any]:
        return self._page(visit) | Sheet.resumed([self._question], visit).context(is_sent=False)

    def divert(self, visit: Visit) -> Done | None:
        return None if self.plan else Done()

    def submit(self, visit: Visit, data: QueryDict) -> Done | Again:
        sheet = Sheet([self._question], visit, data)
        if sheet.is_complete:
            return self._scored(sheet.values)
        return Again(self._page(visit) | sheet.context(is_sent=True))

    def time_out(self, visit: Visit, data: QueryDict) -> Done:
        return self._scored(Sheet([self._question], visit, data).values)

    def as_bot(self, bot: "Bot", visit: Visit) -> dict[str, Any]:
        is_right = bot.tendency(f"{self.name}_right") > _BOTS_ARE_RIGHT_ABOVE
        if bot.is_careless:
            is_right = bot.random.random() < 0.5
        return {self.name: "yes" if is_right == _answer(self.plan).is_seen else "no"}

    @property
    def _question(self) -> Choice:
        options = [
            {"name": "yes", "label": gettext("Yes, at least sometimes")},
            {"name": "no", "label": gettext("No, never")},
        ]
        text = gettext("Does the team ever follow the new plan?")
        return Choice.model_validate({"name": self.name, "text": text, "options": options})

    def _page(self, visit: Visit) -> dict[str, Any]:
        if not self.plan:
            return {}
        _answer(self.plan)  # Worked out now, so that scoring does not hold the database's lock.
        return {
            "usual": showing.overview()["usual"]["chart"],
            "plan": showing.Chart.of_plan(_read(self.plan)),
            "example": showing.answered(_answer(self.example)) if self.example else None,
            "is_explained": not visit.participant or all_hold(self.explain_if, visit.values),
        }

    def _scored(self, values: Values) -> Done:
        said, is_seen = values[self.name], _answer(self.plan).is_seen
        found: dict[str, Value] = {
            self.name: said,
            f"{self.name}_seen": is_seen,
            f"{self.name}_right": said == ("yes" if is_seen else "no"),
        }
        return Done(found)


def _read(text: str) -> Plan:
    return read_plan(text, TASKS, ROBOTS)


def _answer(text: str) -> "Answer":
    from explanations.engine.teams.rescue.explaining import answer_to

    return answer_to(_read(text))
