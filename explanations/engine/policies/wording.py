"""Answers in plain sentences, in the policy's own voice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from explanations.engine.policies.conditions import Term
from explanations.engine.policies.discretisers import Action, Discretiser
from explanations.engine.policies.graph import usual
from explanations.engine.policies.questions import Case, Verdict, What, When, WhyNot
from explanations.engine.policies.trees import WELL_TRIED
from explanations.engine.voice import Voice
from foundation.messages import _


@dataclass(frozen=True)
class Answer:
    text: str
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Speaker:
    discretiser: Discretiser
    voice: Voice = field(default_factory=Voice)

    def action(self, action: Action) -> str:
        words = self.discretiser.actions.get(action)
        if words is None:
            return self._say(_("choose “%(action)s”"), action=action)
        return self.voice.gettext(words)

    def clauses(self, term: Term) -> list[str]:
        return [clause for name, values in term.items() for clause in self._clauses(name, values)]

    def condition(self, term: Term) -> str:
        return self.voice.listing(self.clauses(term))

    def share(self, part: float, whole: float = 1) -> str:
        """Only all is 100%, and only none is 0%."""
        hundredths = round(100 * part / whole)
        if part and not hundredths:
            return self._say(_("under %(share)s"), share=self.voice.percent(1))
        return self.voice.percent(min(hundredths, 100 if part == whole else 99))

    def what(self, answer: What) -> Answer:
        condition, done = self.condition(answer.term), answer.done
        if not done:
            never = _("I was never seen at a moment when %(condition)s, so I cannot say.")
            return Answer(self._say(never, condition=condition))
        action = usual(done)
        template = (
            _("When %(condition)s, I most often %(action)s (%(share)s of the time).")
            if condition
            else _("All in all, I most often %(action)s (%(share)s of the time).")
        )
        share = self.share(done[action], done.total())
        text = self._say(template, condition=condition, action=self.action(action), share=share)
        return Answer(text, [self._evidence(done)])

    def when(self, answer: When) -> Answer:
        action, share = self.action(answer.action), self.share(answer.taken, answer.steps)
        if not answer.taken:
            return Answer(self._say(_("I was never seen to %(action)s."), action=action))
        overall = self._say(_("I %(action)s %(share)s of the time."), action=action, share=share)
        if not answer.cases:
            return Answer(overall, [self._never_usual(answer.action)])
        first = answer.cases[0]
        if not first.term:
            always = _("It is my usual choice in every situation that was seen often enough.")
            return Answer(overall, [self._say(always)])
        template = (
            _("I usually %(action)s when %(condition)s.")
            if len(answer.cases) == 1
            else _("The most common case in which I %(action)s is when %(condition)s.")
        )
        predicates = map(self.discretiser.predicate, answer.predicates)
        labels = [self.voice.gettext(one.label) if one.label else one.name for one in predicates]
        needed = (
            _("The fewest things that tell when this is my usual choice: %(predicates)s.")
            if answer.smallest
            else _("These tell when it is my usual choice, though fewer might: %(predicates)s.")
        )
        notes = [
            self.case_figures(answer, first),
            overall,
            self._say(needed, predicates=self.voice.listing([*map(self.voice.quoted, labels)])),
        ]
        if not answer.complete:
            notes.append(self._say(_("There are too many cases to list them all.")))
        return Answer(
            self._say(template, action=action, condition=self.condition(first.term)), notes
        )

    def case_figures(self, answer: When, case: Case) -> str:
        return self._say(
            _("I do it at %(share)s of such moments. They are %(part)s of all the times I do it."),
            share=self.share(case.taken, case.steps),
            part=self.share(case.taken, answer.taken),
        )

    def further_case(self, answer: When, case: Case) -> str:
        also = self._say(_("Also when %(condition)s."), condition=self.condition(case.term))
        return f"{also} {self.case_figures(answer, case)}"

    def rule(self, term: Term, action: Action) -> str:
        template = _("If %(condition)s, I %(action)s.") if term else _("I always %(action)s.")
        return self._say(template, condition=self.condition(term), action=self.action(action))

    def why_not(self, answer: WhyNot, taken: Action | None = None) -> Answer:
        """`taken` is what was really done, where the question is about a real moment."""
        done, instead = answer.done, self.action(answer.action)
        action = self.action(usual(done))
        notes = []
        if answer.verdict is Verdict.BECAUSE:
            text = self._say(
                _("Here I would rather %(action)s than %(instead)s, because %(condition)s."),
                action=action,
                instead=instead,
                condition=self.condition(answer.because),
            )
            nearest = _("In the nearest situation in which I usually %(instead)s, %(condition)s.")
            notes += [
                self._say(nearest, instead=instead, condition=self.condition(answer.would_if))
            ]
        elif answer.verdict is Verdict.USUAL_HERE:
            text = self._say(_("In this situation I usually do %(action)s."), action=action)
        else:
            text = self._say(_("Here I usually %(action)s."), action=action)
            text += " " + self._never_usual(answer.action)
        if not answer.seen:
            facts = self.discretiser.named(answer.situation)
            unseen = _(
                "I was never seen in exactly this situation. This answer is about the nearest "
                "one, in which %(condition)s."
            )
            condition = self.condition({name: (value,) for name, value in facts.items()})
            notes.insert(0, self._say(unseen, condition=condition))
        if taken is not None and taken != usual(done):
            coarse = _(
                "At this very moment I chose to %(taken)s, which is not my usual choice. "
                "These facts are too rough to say why."
            )
            text, notes = self._say(coarse, taken=self.action(taken)), [text, *notes]
        return Answer(text, [*notes, self._evidence(done)])

    def _never_usual(self, action: Action) -> str:
        template = _("To %(action)s is not my usual choice in any situation seen often enough.")
        return self._say(template, action=self.action(action))

    def _evidence(self, done: Counter[Action]) -> str:
        moments = done.total()
        text = self.voice.ngettext(
            "This rests on %(number)s recorded moment.",
            "This rests on %(number)s recorded moments.",
            moments,
        ) % {"number": self.voice.number(moments)}
        if moments < WELL_TRIED:
            text += " " + self._say(_("That is too few to be sure."))
        return text

    def _clauses(self, name: str, values: tuple[str, ...]) -> list[str]:
        predicate, translate = self.discretiser.predicate(name), self.voice.gettext
        if len(values) > 1 and predicate.sides:
            low, high = (list(predicate.values).index(end) for end in (values[0], values[-1]))
            above = [predicate.sides[low - 1][1]] if low else []
            below = [predicate.sides[high][0]] if high < len(predicate.sides) else []
            return [translate(clause) for clause in above + below]
        left_out = [value for value in predicate.values if value not in values]
        if len(left_out) == 1 and left_out[0] in predicate.denials:
            return [translate(predicate.denials[left_out[0]])]
        first, *others = (translate(predicate.values[value]) for value in values)
        for other in others:
            first = self._say(_("%(one)s or %(other)s"), one=first, other=other)
        return [self._say(_("either %(choices)s"), choices=first) if others else first]

    def _say(self, template: str, **values: object) -> str:
        return self.voice.gettext(template) % values
