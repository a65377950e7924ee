"""An answer in sentences for one reader. “Best” and “fewest” appear only where proved."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from allocations.engine.model import Aim, Chosen, Rule, Term
from allocations.engine.problem import Problem
from allocations.engine.solving import RULES_NAMED, Plan, Revision
from explanations.engine.allocations.answering import Answer, Verdict, compare, gain
from explanations.engine.allocations.differences import Reader, difference, singles_out
from explanations.engine.voice import Voice
from foundation.messages import Message


@dataclass(frozen=True)
class Line:
    """One row of the table of who gains and who loses."""

    who: str
    lost: list[str]
    gained: list[str]
    change: str


@dataclass(frozen=True)
class Explanation:
    """The headline, sentences and rules are the short answer. The rest is the detail."""

    headline: str
    sentences: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    ended: list[str] = field(default_factory=list)
    begun: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    total: str = ""
    alternative: Plan | None = None


@dataclass(frozen=True)
class Narrator:
    problem: Problem
    plan: Plan
    reader: Reader = field(default_factory=Reader)
    voice: Voice = field(default_factory=Voice)
    named: Callable[[str], str] = str
    """Gives the name of a task, a table and so on as the reader knows it."""

    def explain(self, answer: Answer, aim: Aim = "quality") -> Explanation:
        gettext = self.voice.gettext
        if answer.verdict == Verdict.ALREADY:
            return Explanation(gettext("The plan already has this."))
        if answer.verdict == Verdict.IMPOSSIBLE:
            return self._impossible(answer)
        revision = answer.alternative(aim)
        if revision is None:
            return Explanation(
                gettext("We do not know whether that is possible."),
                [
                    gettext(
                        "Time ran out before we found such a plan, or proved that there is none."
                    )
                ],
            )
        before, after = self.plan.chosen, revision.plan.chosen
        withheld = self._is_withheld(answer, revision)
        lines, total = self._table(revision, withheld)
        return Explanation(
            self._headline(revision, withheld),
            [
                *self._value(revision, withheld),
                self._changes(revision),
                *self._proof(revision, aim, withheld),
            ],
            ended=self._only_in(before, after),
            begun=self._only_in(after, before),
            lines=lines,
            total=total,
            alternative=revision.plan,
        )

    def _impossible(self, answer: Answer) -> Explanation:
        gettext, clash = self.voice.gettext, set(answer.clash)
        blamed = (self._rule(rule) for rule in self.problem.model.rules if rule.key in clash)
        rules = list(dict.fromkeys(blamed))
        if not rules:
            return Explanation(gettext("That is impossible: no plan can be laid out that way."))
        if (more := len(rules) - RULES_NAMED) > 0:
            rules[RULES_NAMED:] = [gettext("Further rules: %(number)s.") % {"number": more}]
        doubt = gettext("Time ran out before we could tell whether all of these play a part.")
        headline = self.voice.ngettext(
            "That is impossible, because of this rule:",
            "That is impossible, because of these rules taken together:",
            len(rules),
        )
        return Explanation(headline, [] if answer.irreducible else [doubt], rules)

    def _rule(self, rule: Rule) -> str:
        """A rule made from a row of somebody's own list has that list and them as its key."""
        own = {(sheet.name, self.reader.name) for sheet in self.problem.sheets if sheet.owner}
        is_known = self.reader.name is None or rule.key[:2] in own
        wording = rule.wording if is_known else rule.discreet or rule.wording
        return self._said(wording)

    def _is_withheld(self, answer: Answer, revision: Revision) -> bool:
        """The reader has both alternatives, and could subtract one's total from the other's."""
        others = [self.plan, *([answer.quality_first.plan] if answer.quality_first else [])]
        return any(self._singles_out(other.chosen, revision.plan.chosen) for other in others)

    def _singles_out(self, before: Chosen, after: Chosen) -> bool:
        return singles_out(self.problem, before, after, self.reader)

    def _headline(self, revision: Revision, withheld: bool) -> str:
        gettext = self.voice.gettext
        verdict = compare(self.problem, self.plan.value, revision.plan.value)
        if verdict == Verdict.BETTER:
            return gettext("That is possible, and it would be better for the group.")
        if withheld:  # To admit a tie would be to give the number: 0.
            return gettext("That is possible, but this way is no better for the group.")
        if verdict == Verdict.TIE:
            return gettext("That was a tie: it would be just as good for the group.")
        if gain(self.problem, self.plan.value, revision.plan.bound) < 0:
            return gettext("That is possible, but it would be worse for the group.")
        return gettext("That is possible, but this way is worse for the group.")

    def _value(self, revision: Revision, withheld: bool) -> list[str]:
        gettext, number = self.voice.gettext, self.voice.number
        old, new = self.plan, revision.plan
        said = []
        if withheld:
            said.append(
                gettext(
                    "We do not say how big the difference is, or whether there is one, "
                    "because that would give away one person's private numbers."
                )
            )
        else:
            if old.value == new.value:
                template = gettext("%(measure)s would stay the same.")
            elif any(self._singles_out(frozenset(), plan.chosen) for plan in (old, new)):
                template = (
                    gettext("%(measure)s would fall by %(amount)s.")
                    if new.value < old.value
                    else gettext("%(measure)s would rise by %(amount)s.")
                )
            elif new.value < old.value:
                template = gettext("%(measure)s would fall by %(amount)s, from %(old)s to %(new)s.")
            else:
                template = gettext("%(measure)s would rise by %(amount)s, from %(old)s to %(new)s.")
            figures = {"amount": abs(new.value - old.value), "old": old.value, "new": new.value}
            words = {name: number(figure) for name, figure in figures.items()}
            said.append(template % {"measure": gettext(self.problem.value_label), **words})
        if gain(self.problem, old.value, new.value) > 0:
            said.append(
                gettext(
                    "The present plan is not the best there is. That happens when the search "
                    "runs out of time, or when the organiser grants a wish."
                )
            )
        return said

    def _changes(self, revision: Revision) -> str:
        return self.voice.gettext("%(changes)s: %(number)s.") % {
            "changes": self.voice.gettext(self.problem.changes_label),
            "number": self.voice.number(revision.changes),
        }

    def _proof(self, revision: Revision, aim: Aim, withheld: bool) -> list[str]:
        gettext = self.voice.gettext
        if aim == "changes":
            if revision.second_proved:
                return [gettext("It cannot be done with fewer changes, or better with so few.")]
            if revision.first_proved:
                return [gettext("It cannot be done with fewer changes. A better way may exist.")]
            return [gettext("These are the fewest changes we found in time. Fewer may do.")]
        if revision.second_proved:
            return [gettext("No way of doing it is better, or as good with fewer changes.")]
        if revision.first_proved:
            return [gettext("No way of doing it is better. Fewer changes may do.")]
        said = [gettext("This is the best way we found in time. A better one may exist.")]
        least = -gain(self.problem, self.plan.value, revision.plan.bound)
        if least > 0 and not withheld:
            template = gettext(
                "We proved that every way of doing it is worse by %(least)s or more."
            )
            said.append(template % {"least": self.voice.number(least)})
        return said

    def _only_in(self, plan: Chosen, other: Chosen) -> list[str]:
        decisions = (d for d in self.problem.in_order(plan) if d not in other)
        ordered = sorted(decisions, key=lambda d: self.problem.owner(d) != self.reader.name)
        return [self._said(self.problem.describe(decision)) for decision in ordered]

    def _table(self, revision: Revision, withheld: bool) -> tuple[list[Line], str]:
        gettext = self.voice.gettext
        found = difference(self.problem, self.plan.chosen, revision.plan.chosen, self.reader)
        lines = [
            Line(
                gettext("You") if share.person == self.reader.name else share.person,
                [self._term(term) for term in share.lost],
                [self._term(term) for term in share.gained],
                self._signed(share.change),
            )
            for share in found.shares
        ]
        private = gettext("Private")
        if found.rest is not None:
            rest = private if withheld else self._signed(found.rest)
            lines.append(Line(gettext("Everyone else together"), [], [], rest))
        return lines, private if withheld else self._signed(revision.plan.value - self.plan.value)

    def _term(self, term: Term) -> str:
        return self.voice.gettext("%(about)s (%(amount)s)") % {
            "about": self._said(term.about),
            "amount": self.voice.number(term.amount),
        }

    def _said(self, message: Message) -> str:
        return message.naming(self.named).render(self.voice.gettext)

    def _signed(self, amount: Fraction) -> str:
        sign = "+" if amount > 0 else "−" if amount else ""
        return sign + self.voice.number(abs(amount))
