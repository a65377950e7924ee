"""The result of an earlier ballot, with one of four depths of explanation."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from django.utils.translation import gettext
from pydantic import Field

from elections.outcome import Outcome
from explanations.accounts import BallotAccount, accounts_of
from explanations.at_once import ExplainedAtOnce
from foundation.messages import InputError, Message, _
from studies.definition.spec import Name, Prose
from studies.definition.variables import Value, Variable
from studies.steps import Done, Step
from studies.steps.ballot import Ballot
from studies.tasks import counts
from studies.tasks.electorates import Marks

if TYPE_CHECKING:
    from studies.definition.design import Design
    from studies.visits import Visit


class Result(Step):
    kind_title = _("Result")
    kind_description = _("Shows the result of an earlier ballot, and can explain it.")
    template = "studies/tasks/result.html"

    kind: Literal["result"] = "result"
    text: Prose = Field("", title=_("Text above the result"))
    explanation: Literal["none", "placebo", "short", "detailed"] = Field(
        "none",
        title=_("Explanation"),
        description=_(
            "A placebo gives no reason, short gives a sentence for each choice that lost, and "
            "detailed adds pictures and the arithmetic."
        ),
    )
    ballot: Name | None = Field(
        None,
        title=_("Ballot step"),
        description=_("Leave it empty for the last one before this."),
        json_schema_extra={"picks": "step"},
    )
    most_explained: int = Field(2, ge=1, le=5, title=_("Most options to explain"))

    def variables(self) -> Sequence[Variable]:
        return [
            Variable(f"{self.name}_won", "Own choices that won", "integer", least=0),
            Variable(f"{self.name}_lost", "Own choices that did not win", "integer", least=0),
            Variable(f"{self.name}_winners", "Winners shown", "text", note="Their short names."),
        ]

    def problems(self, design: "Design") -> Iterator[Message]:
        for arm in self.arms or [arm.name for arm in design.arms] or [""]:
            if not (ballots := self._ballots(design, arm)):
                yield Message(_("In each of its arms, its ballot step must come before it."))
                return
            if ballots[-1].within not in (None, self.within):
                yield Message(_("Its ballot is repeated, so it must be repeated in the same way."))
                return

    def context(self, visit: "Visit") -> dict[str, Any]:
        try:
            explained, marks = self._count(visit)
            contest = explained.contest
            ballots = {step.name for step in visit.design.steps if isinstance(step, Ballot)}
            if is_hidden := bool(marks and ballots & visit.hidden):
                marks = {}
            return {
                "is_hidden": is_hidden,
                "explained": explained,
                "contest": contest,
                "election": contest.election,
                "outcome": Outcome(contest, explained.result, explained.count),
                "chosen": [explained.options[key] for key in marks],
                "winners": [explained.options[key] for key in explained.winners],
                **self._explanation(explained, marks),
            }
        except InputError as failure:
            return {"failure": failure.render(gettext)}

    def submit(self, visit: "Visit", data: QueryDict) -> Done:
        try:
            explained, marks = self._count(visit)
        except InputError:
            return Done()
        winners = sorted(explained.count.winners)
        won = len(marks.keys() & winners)
        found: dict[str, Value] = {
            "won": won,
            "lost": len(marks) - won,
            "winners": " ".join(winners),
        }
        return Done({f"{self.name}_{name}": value for name, value in found.items()})

    def time_out(self, visit: "Visit", data: QueryDict) -> Done:
        return self.submit(visit, data)

    def _ballots(self, design: "Design", arm: str) -> list[Ballot]:
        earlier = self.earlier(design, Ballot, arm)
        return [step for step in earlier if self.ballot in (None, step.name)]

    def _count(self, visit: "Visit") -> tuple[ExplainedAtOnce, Marks]:
        arm = visit.participant.arm if visit.participant else next(iter(self.arms), "")
        ballots = self._ballots(visit.design, arm)
        if not ballots or (not visit.participant and any(ballots[-1].problems(visit.design))):
            raise InputError(_("There is no ballot to count."))
        cast = [ballot for ballot in ballots if visit.values.get(ballot.name)]
        ballot = (cast or ballots)[-1]
        marks = ballot.marks_in(visit.values)
        return counts.explained(ballot, marks, visit.words), marks

    def _explanation(self, explained: ExplainedAtOnce, marks: Marks) -> dict[str, Any]:
        """Short and detailed cover the same options, so that only the depth differs."""
        if self.explanation in ("none", "placebo"):
            return {}
        own = [key for key in explained.losers if key in marks]
        keys = (own or explained.losers or explained.winners)[: self.most_explained]
        if self.explanation == "short":
            return {"accounts": accounts_of(explained, keys)}
        for key in keys:
            explained.search_what_if(key)
        return {"accounts": accounts_of(explained, keys), "ballot": BallotAccount(explained, marks)}
