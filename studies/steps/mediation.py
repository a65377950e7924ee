"""A mediator's proposal between the participant and a simulated party, and its reasons."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.http import QueryDict
from django.utils.translation import gettext
from pydantic import Field

from foundation.messages import InputError, Message, _
from negotiation.engine import mediating, solving
from negotiation.engine.pareto import Point
from negotiation.engine.scenario import Preferences
from negotiation.wording import said
from studies.definition.spec import Name, Prose
from studies.definition.variables import Value, Variable
from studies.salary import made_up
from studies.steps import Done, Step
from studies.steps.preferences import StatePreferences
from studies.visits import Visit, draw

if TYPE_CHECKING:
    from studies.definition.design import Design

_WITHHELD = _(
    "The reasons would show your earlier answers. We do not show them, because you came back in "
    "another browser."
)


def _is_hidden(source: StatePreferences, visit: Visit) -> bool:
    return not visit.hidden.isdisjoint(source.stated_variables())


class Mediation(Step):
    kind_title = _("Mediation")
    kind_description = _("A mediator suggests a deal with a simulated party, and can explain it.")
    template = "studies/salary/mediation.html"

    kind: Literal["mediation"] = "mediation"
    text: Prose = Field("", title=_("Text above the deal"))
    explanation: Literal["none", "short", "detailed"] = Field("none", title=_("Explanation"))
    same_deal_as: Name | None = Field(
        None,
        title=_("Show the same deal as the step"),
        description=_("That step’s settings then take the place of those below."),
        json_schema_extra={"picks": "step"},
    )
    preferences: Name | None = Field(
        None,
        title=_("Preferences step"),
        description=_("Leave it empty for the last one before this."),
        json_schema_extra={"picks": "step"},
    )
    rule: Literal["nash", "kalai_smorodinsky", "greatest_sum"] = Field("nash", title=_("Rule"))
    other_weights: tuple[Annotated[int, Field(ge=0, le=100)], ...] = Field(
        (),
        max_length=10,
        title=_("The other side’s points for each issue"),
        description=_("They add up to 100. Leave them out for equal points."),
    )
    other_bend: float = Field(
        1,
        ge=0.1,
        le=10,
        title=_("The bend of the other side’s curves"),
        description=_("They want the lowest levels. 1 is straight, less is soft, more is tough."),
    )

    def variables(self) -> Sequence[Variable]:
        withheld = Variable(
            f"{self.name}_withheld", "No reasons shown: they came back by id alone", "boolean"
        )
        return [
            Variable(f"{self.name}_deal", "The deal that was suggested", "text"),
            Variable(f"{self.name}_utility", "Its utility to them", "number", least=0, most=1),
            Variable(f"{self.name}_other", "Its utility to the other side", "number", {}, 0, 1),
            *([withheld] if self.explanation != "none" else []),
        ]

    def problems(self, design: "Design") -> Iterator[Message]:
        if self.same_deal_as:
            first = self._first(design)
            if first is self or first.same_deal_as or first.within != self.within:
                yield Message(_("Name the earlier mediation step that first shows the deal."))
            return
        for arm in self.arms or [arm.name for arm in design.arms] or [""]:
            if not (steps := self._sources(design, arm)):
                yield Message(_("In each of its arms, its preferences step must come before it."))
                return
            if steps[-1].within not in (None, self.within):
                yield Message(_("Its preferences are repeated, so it must be repeated likewise."))
            if self.other_weights and len(self.other_weights) != len(steps[-1].asked):
                yield Message(_("Give the other side one number of points for each issue."))
        if self.other_weights and (total := sum(self.other_weights)) != made_up.POINTS:
            yield Message(_("The other side’s points add up to %(sum)s, not 100."), {"sum": total})

    def context(self, visit: Visit) -> dict[str, Any]:
        try:
            source, mine, point = self._first(visit.design)._propose(visit)
        except InputError as failure:
            return {"failure": failure.render(gettext)}
        domain, reasons = source.domain_as_read(visit), []
        if self.explanation != "none" and _is_hidden(source, visit):
            reasons = [Message(_WITHHELD)]
        elif self.explanation == "short":
            reasons = mediating.short(domain, mine, point.outcome)
        elif self.explanation == "detailed":
            reasons = mediating.detailed(
                domain, mine, point.outcome, self._first(visit.design).rule
            )
        return {"deal": domain.named(point.outcome), "reasons": said(reasons)}

    def submit(self, visit: Visit, data: QueryDict) -> Done:
        try:
            source, _mine, point = self._first(visit.design)._propose(visit)
        except InputError:
            return Done()
        terms = source.domain.named(point.outcome).items()
        found: dict[str, Value] = {
            "deal": "; ".join(f"{issue}: {level}" for issue, level in terms),
            "utility": float(point.utilities[0]),
            "other": float(point.utilities[1]),
        }
        is_hidden = _is_hidden(source, visit)
        if self.explanation != "none":
            found["withheld"] = is_hidden
        if is_hidden and visit.record:  # Or a later page could pipe in their utility.
            visit.record.is_hidden = True
            visit.record.save(update_fields=["is_hidden"])
        return Done({f"{self.name}_{name}": value for name, value in found.items()})

    def time_out(self, visit: Visit, data: QueryDict) -> Done:
        return self.submit(visit, data)

    def _first(self, design: "Design") -> "Mediation":
        named = (step for step in self.earlier(design, Mediation) if step.name == self.same_deal_as)
        return next(named, self)

    def _sources(self, design: "Design", arm: str) -> list[StatePreferences]:
        earlier = self.earlier(design, StatePreferences, arm)
        return [step for step in earlier if self.preferences in (None, step.name)]

    def _propose(self, visit: Visit) -> tuple[StatePreferences, Preferences, Point]:
        arm = visit.participant.arm if visit.participant else next(iter(self.arms), "")
        for source in reversed(self._sources(visit.design, arm)):
            shape = [len(issue.levels) for issue in source.asked]
            even = (Fraction(1),) * len(shape)
            example = Preferences(even, tuple(made_up.curve(levels, 1) for levels in shape))
            if mine := source.stated_in(visit.values) if visit.participant else example:
                other = Preferences(
                    tuple(map(Fraction, self.other_weights)) or even,
                    tuple(made_up.curve(levels, self.other_bend) for levels in shape),
                ).as_boss()
                if other.shape != mine.shape:
                    continue
                # Every mediation step must break a tie the same way, or the deal would change.
                lot = draw(visit, f"{source.name}/tie").getrandbits(32)
                if point := solving.solve(mine, other, self.rule, lot).point:
                    return source, mine, point
                raise InputError(_("No deal is better for both sides than having none."))
        raise InputError(_("It needs your preferences, and none were given."))
