"""The real ballot, kept with the participant's answers and counted against fixed other voters."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from pydantic import Field

from elections import limits, unsaved
from elections.engine.rules import BUDGET_RULES, SEAT_RULES
from elections.forms.ballot import BallotForm
from elections.models import Contest, Election
from foundation.messages import InputError, Message, _
from studies import visits
from studies.definition.spec import Prose
from studies.definition.variables import Value, Values, Variable
from studies.definition.words import AS_WRITTEN, Words
from studies.steps import Again, Done
from studies.tasks.decisions import Decision
from studies.tasks.electorates import Electorate, Marks, marks_by_liking

if TYPE_CHECKING:
    from studies.bots.bot import Bot
    from studies.definition.design import Design
    from studies.visits import Visit

MARKINGS: dict[str, Any] = {
    "approval": _("Tick options"),
    "knapsack": _("Tick options, within the budget"),
    "points": _("Share out points"),
    "ranked": _("Put options in order"),
}
RULES: dict[str, Any] = {name: rule.title for name, rule in (BUDGET_RULES | SEAT_RULES).items()} | {
    "greedy": _("Most votes, for a budget"),
    "av": _("Most votes, for seats"),
}
MAX_OPTIONS_FOR_SEARCH = 20
"""PAV and CC try whole committees, which must not keep a participant waiting."""


class Ballot(Decision):
    kind_title = _("Ballot")
    kind_description = _("People vote on a real ballot, along with a fixed set of other voters.")
    template = "studies/tasks/ballot.html"

    kind: Literal["ballot"] = "ballot"
    text: Prose = Field("", title=_("Text above the ballot"))
    marking: Literal["approval", "knapsack", "points", "ranked"] = Field(
        "approval",
        title=_("How people vote"),
        json_schema_extra={"labels": MARKINGS},
    )
    rule: Literal["mes", "greedy", "phragmen", "av", "pav", "seq-pav", "cc"] = Field(
        "mes",
        title=_("How votes are counted"),
        json_schema_extra={"labels": RULES},
    )
    min_choices: int = Field(1, ge=1, le=200, title=_("Fewest choices"))
    total_points: int = Field(10, ge=1, le=1000, title=_("Points to share out"))
    shuffle: bool = Field(True, title=_("Give each person their own order of options"))
    electorate: Electorate = Field(
        default_factory=lambda: Electorate.model_validate({}), title=_("The other voters")
    )

    def contest(self, words: Words = AS_WRITTEN) -> Contest:
        election = Election(
            title=self.title,
            translations=words.for_row(title=self.title),
            currency=self.currency,
            seed=str(self.electorate.seed),
        )
        contest = Contest(
            kind=self.marking,
            rule=self.rule,
            min_choices=self.min_choices,
            total_points=self.total_points,
            **self.contest_fields(),
        )
        return unsaved.assemble(election, contest, self.option_rows(words))

    def variables(self) -> Sequence[Variable]:
        most = len(self.options)
        found = [Variable(self.name, "Options chosen on the ballot", "integer", least=0, most=most)]
        for option in self.options:
            name, label = f"{self.name}_{option.name}", f"Ballot: {option.title}"
            if self.marking == "ranked":
                note = "1 is the first choice, and 0 means not ranked."
                found.append(Variable(name, label, "integer", least=0, most=most, note=note))
            elif self.marking == "points":
                top = self.total_points
                found.append(Variable(name, label, "integer", least=0, most=top, note="Points."))
            else:
                found.append(Variable(name, label, "boolean", note="Whether it was ticked."))
        return found

    def problems(self, design: "Design") -> Iterator[Message]:
        if faults := list(super().problems(design)) or list(self._faults_in_rules()):
            yield from faults
        elif self.electorate.ballots.strip():
            try:
                self.electorate.cast(self.contest())
            except InputError as refusal:
                yield refusal.cause

    def context(self, visit: "Visit") -> dict[str, Any]:
        return self._shown(self._form(visit, None))

    def submit(self, visit: "Visit", data: QueryDict) -> Done | Again:
        form = self._form(visit, data)
        if form.is_ready:
            return Done(self._values(form))
        return Again(self._shown(form), 422 if form.errors else 200)

    def time_out(self, visit: "Visit", data: QueryDict) -> Done:
        """Marks that make a valid ballot count as cast."""
        data = data.copy()
        data["do"] = "cast"
        form = self._form(visit, data)
        return Done(self._values(form) if form.is_ready else {})

    def as_bot(self, bot: "Bot", visit: "Visit") -> dict[str, Any]:
        contest = self.contest()
        liking = [bot.tendency(visit.page.column(f"{self.name}_{o.name}")) for o in self.options]
        marks = marks_by_liking(contest, liking, bot.random.random)
        if not contest.takes_numbers:
            return {"do": "cast", f"choice-{contest.pk}": list(marks)}
        typed = self._swap_ranks_and_points(contest, marks)
        boxes = {f"mark-{contest.pk}-{o.pk}": typed.get(o.key, "") for o in contest.options.all()}
        return {"do": "cast", **boxes}

    def marks_in(self, values: Values) -> Marks:
        """Points by option, from the answers. Empty if no ballot was cast."""
        given = {o.name: values.get(f"{self.name}_{o.name}") for o in self.options}
        typed = {name: int(number) for name, number in given.items() if number}
        return self._swap_ranks_and_points(self.contest(), typed)

    def _swap_ranks_and_points(self, contest: Contest, numbers: Marks) -> Marks:
        return limits.points_for_ranks(contest, numbers) if self.marking == "ranked" else numbers

    def _faults_in_rules(self) -> Iterator[Message]:
        contest = self.contest()
        usable = [
            n for n, r in contest.rules.items() if r.takes_points or not contest.takes_numbers
        ]
        if self.rule not in usable:
            yield Message(
                _("“%(rule)s” cannot count this ballot. Choose from: %(rules)s."),
                {"rule": self.rule, "rules": ", ".join(usable)},
            )
        if self.rule in ("pav", "cc") and len(self.options) > MAX_OPTIONS_FOR_SEARCH:
            yield Message(
                _("“%(rule)s” is too slow to count at once with over %(most)s options."),
                {"rule": self.rule, "most": MAX_OPTIONS_FOR_SEARCH},
            )
        if contest.within_budget and self.budget is None:
            yield Message(_("A knapsack ballot needs a budget."))
            return
        possible = [limits.fewest_choices(contest), self.max_choices or self.min_choices]
        if self.min_choices > min(possible) or (
            self.marking == "points" and self.min_choices > self.total_points
        ):
            yield Message(_("Nobody can make as many as %(n)s choices."), {"n": self.min_choices})

    def _form(self, visit: "Visit", data: QueryDict | None) -> BallotForm:
        numbers = [str(number) for number in range(1, len(self.options) + 1)]
        if self.shuffle and visit.participant:
            visits.draw(visit, f"{visit.page.key}:options").shuffle(numbers)
        places = {number: f"{place:04}" for place, number in enumerate(numbers)}
        return BallotForm(self.contest(visit.words).election, data, places.__getitem__)

    def _shown(self, form: BallotForm) -> dict[str, Any]:
        return {"ballot": form, "election": form.parts[0].contest.election}

    def _values(self, form: BallotForm) -> Values:
        (part,) = form.parts
        values: dict[str, Value] = {self.name: len(part.chosen)}
        for option in self.options:
            number = part.numbers.get(option.name, 0)
            values[f"{self.name}_{option.name}"] = (
                number if part.contest.takes_numbers else bool(number)
            )
        return values
