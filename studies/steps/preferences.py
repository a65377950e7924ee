"""Points over the issues and a curve for each, stated with the instrument of a real mediation."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from django.http import QueryDict
from pydantic import Field, StringConstraints, model_validator

from foundation.messages import InputError, _
from negotiation.engine.scenario import Domain, Preferences
from negotiation.engine.solving import toughness
from negotiation.instrument import Instrument, posts_for
from studies.definition.spec import Prose
from studies.definition.variables import Value, Values, Variable
from studies.models import Mode
from studies.salary import made_up
from studies.salary.issues import StudyIssue, job_offer
from studies.steps import Again, Done, Step
from studies.visits import Visit, draw

if TYPE_CHECKING:
    from studies.bots.bot import Bot

_TOUGHNESS = "The curve's centre of mass, with levels numbered from 1. Higher holds out for more."
_CONSISTENCY = "The share of their choices between offers that their numbers predicted."


class StatePreferences(Step):
    kind_title = _("Preferences")
    kind_description = _("People share 100 points among issues, and draw a curve for each.")
    template = "studies/salary/preferences.html"

    kind: Literal["preferences"] = "preferences"
    text: Prose = Field("", title=_("Text above each part"))
    issues: tuple[StudyIssue, ...] = Field(
        (),
        max_length=10,
        title=_("Issues"),
        description=_("With none, they are the salary, vacation and stock of a job offer."),
    )
    currency: Annotated[str, StringConstraints(pattern="^[A-Za-z]{3}$", to_upper=True)] = Field(
        "USD", title=_("Currency"), description=_("Three letters, such as EUR.")
    )
    checks: int = Field(4, ge=0, le=10, title=_("Choices between offers, as a check"))
    show_trade_offs: bool = Field(
        True,
        title=_("Show what the curves will trade away"),
        description=_("People may then redraw them, which changes what the study measures."),
    )

    @model_validator(mode="after")
    def _issues_fit(self) -> Self:
        names = [issue.name for issue in self.issues]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InputError(_("“%(option)s” is listed twice."), option=twice)
        Domain(tuple(issue.issue(self.currency) for issue in self.asked))
        return self

    @property
    def asked(self) -> tuple[StudyIssue, ...]:
        return self.issues or job_offer(self.currency)

    @cached_property
    def domain(self) -> Domain:
        return Domain(tuple(issue.issue(self.currency) for issue in self.asked))

    def variable_of(self, issue: StudyIssue, part: str | int) -> str:
        return f"{self.name}_{issue.name}_{part}"

    def curve_variables(self, issue: StudyIssue) -> list[str]:
        return [self.variable_of(issue, level + 1) for level in range(len(issue.levels))]

    def stated_variables(self) -> list[str]:
        weights = [self.variable_of(issue, "weight") for issue in self.asked]
        return weights + [name for issue in self.asked for name in self.curve_variables(issue)]

    def variables(self) -> Sequence[Variable]:
        found, heights = [], []
        for issue, shown in zip(self.asked, self.domain.issues, strict=True):
            name, label = self.variable_of(issue, "weight"), f"Points for {issue.label}"
            found.append(Variable(name, label, "integer", {}, 0, made_up.POINTS))
            if issue.ordered:
                for part, when in (("toughness", ""), ("first_toughness", ", before the review")):
                    name, label = self.variable_of(issue, part), f"Toughness on {issue.label}{when}"
                    found.append(
                        Variable(name, label, "number", {}, 1, len(issue.levels), _TOUGHNESS)
                    )
            for name, level in zip(self.curve_variables(issue), shown.levels, strict=True):
                heights.append(
                    Variable(name, f"Worth of {issue.label}: {level}", "number", {}, 0, 1)
                )
        checks = {"first_consistency": "Consistency at first", "consistency": "Consistency at last"}
        for name, label in checks.items() if self.checks else ():
            found.append(Variable(f"{self.name}_{name}", label, "number", {}, 0, 1, _CONSISTENCY))
        revised = Variable(f"{self.name}_revised", "Changed after the review page", "boolean")
        return [*found, revised, *heights]

    def stated_in(self, values: Values) -> Preferences | None:
        if not all(isinstance(values.get(name), int | float) for name in self.stated_variables()):
            return None

        def exact(name: str) -> Fraction:
            return Fraction(str(values[name]))

        return Preferences(
            tuple(exact(self.variable_of(issue, "weight")) for issue in self.asked),
            tuple(tuple(map(exact, self.curve_variables(issue))) for issue in self.asked),
        )

    def context(self, visit: Visit) -> dict[str, Any]:
        return {"instrument": self._instrument(visit)}

    def is_refusal(self, data: QueryDict) -> bool:
        """Saving in the background does not wait for `min_seconds` either."""
        return data.get("do") == "save"

    def submit(self, visit: Visit, data: QueryDict) -> Done | Again:
        assert visit.record
        instrument = self._instrument(visit, data)
        visit.record.state["draft"] = instrument.draft
        if instrument.preferences:
            return self._done(instrument)
        return Again(status=204 if instrument.is_save else 302)

    def time_out(self, visit: Visit, data: QueryDict) -> Done:
        """Whole preferences count, even if they were not yet checked or confirmed."""
        data = data.copy()
        data["do"] = "save"
        instrument = self._instrument(visit, data)
        is_whole = {"check", "review"} & instrument.answers.open_pages.keys()
        return self._done(instrument) if is_whole else Done()

    def as_bot(self, bot: "Bot", visit: Visit) -> dict[str, Any]:
        if (posts := bot.memory.get(visit.page.key)) is None:
            posts = bot.memory[visit.page.key] = posts_for(
                self.domain,
                made_up.of_bot(bot, self),
                seed=self._seed(visit),
                checks=self.checks,
                slips=0.5 if bot.is_careless else 0.1,
            )
        if not isinstance(posts, list) or not posts:
            raise InputError(
                _("A bot could not get past the step “%(step)s”. Try it in a preview."),
                step=self.name,
            )
        return dict(posts.pop(0))

    def domain_as_read(self, visit: Visit) -> Domain:
        words = visit.words
        return self.domain.renamed(words.named) if words.translations else self.domain

    def _seed(self, visit: Visit) -> int:
        return draw(visit, visit.page.key).getrandbits(32)

    def _instrument(self, visit: Visit, data: QueryDict | None = None) -> Instrument:
        draft = visit.record.state.get("draft") if visit.record else None
        # A bot reads nothing, and the forecast is the dearest part of its way.
        is_read = not visit.participant or visit.participant.mode != Mode.SIMULATED
        return Instrument(
            self.domain_as_read(visit),
            draft,
            data,
            seed=self._seed(visit),
            checks=self.checks,
            foresees=self.show_trade_offs and is_read,
        )

    def _done(self, instrument: Instrument) -> Done:
        stated = instrument.answers.stated
        first = instrument.first_preferences or stated
        values: dict[str, Value] = {f"{self.name}_revised": first != stated}
        if self.checks:
            values[f"{self.name}_first_consistency"] = instrument.first_consistency
            values[f"{self.name}_consistency"] = instrument.consistency
        for place, (issue, curve) in enumerate(zip(self.asked, stated.curves, strict=True)):
            values[self.variable_of(issue, "weight")] = int(stated.weights[place])
            if issue.ordered:
                values[self.variable_of(issue, "toughness")] = toughness(curve)
                values[self.variable_of(issue, "first_toughness")] = toughness(first.curves[place])
            values |= zip(self.curve_variables(issue), map(float, curve), strict=True)
        return Done(values)
