"""Add the wish as a constraint and solve again: once for quality, and once for few changes."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from pydantic import TypeAdapter

from allocations.engine.model import Aim
from allocations.engine.problem import Problem, Question
from allocations.engine.solving import NoSolution, OutOfTime, Plan, Revision, revise

DEFAULT_SECONDS = 30.0
QUALITY_SHARE_OF_TIME = 0.6


class Verdict(StrEnum):
    ALREADY = "already"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"
    """Time ran out with no plan found and none ruled out."""
    WORSE = "worse"
    TIE = "tie"
    BETTER = "better"
    """The plan in question was not the best: it was adopted, or its own time ran out."""


@dataclass(frozen=True)
class Answer:
    """An alternative's `plan.bound` holds for every plan that grants the wish."""

    question: Question
    verdict: Verdict
    quality_first: Revision | None = None
    change_first: Revision | None = None
    clash: tuple[tuple[str, ...], ...] = ()
    """The keys of the rules that forbid the wish."""
    irreducible: bool = False

    def alternative(self, aim: Aim) -> Revision | None:
        return self.quality_first if aim == "quality" else self.change_first

    @property
    def proved(self) -> bool:
        """More time would change nothing."""
        if self.verdict == Verdict.IMPOSSIBLE:
            return self.irreducible
        return all(r and r.second_proved for r in (self.quality_first, self.change_first))


ANSWER_JSON = TypeAdapter(Answer)


def answer(
    problem: Problem, plan: Plan, question: Question, limit: float = DEFAULT_SECONDS
) -> Answer:
    deadline = time.monotonic() + limit
    wish = problem.ask(question)
    if problem.meets(plan.chosen, wish):
        itself = Revision(plan, 0, plan.proved, plan.proved)
        return Answer(question, Verdict.ALREADY, itself, Revision(plan, 0, True, True))
    quality = change = None
    try:
        with suppress(OutOfTime):
            quality = revise(problem, plan.chosen, [wish], "quality", limit * QUALITY_SHARE_OF_TIME)
        if quality and quality.second_proved and quality.changes == 1:
            change = quality  # Nothing is better, and no wish is granted without a change.
        else:
            with suppress(OutOfTime):
                left = deadline - time.monotonic()
                change = revise(problem, plan.chosen, [wish], "changes", left)
    except NoSolution as refusal:
        clash = tuple(rule.key for rule in refusal.clash if rule.key != wish.key)
        return Answer(question, Verdict.IMPOSSIBLE, clash=clash, irreducible=refusal.irreducible)
    if quality is None and change is None:
        return Answer(question, Verdict.UNKNOWN)
    quality, change = _pooled(problem, plan, quality, change)
    return Answer(question, compare(problem, plan.value, quality.plan.value), quality, change)


def gain(problem: Problem, before: Fraction, after: Fraction) -> Fraction:
    """Above 0 where `after` is the better value, whichever way the problem counts."""
    return after - before if problem.maximise else before - after


def compare(problem: Problem, before: Fraction, after: Fraction) -> Verdict:
    if before == after:
        return Verdict.TIE
    return Verdict.BETTER if gain(problem, before, after) > 0 else Verdict.WORSE


def _pooled(
    problem: Problem, plan: Plan, quality: Revision | None, change: Revision | None
) -> tuple[Revision, Revision]:
    """Short of time, either search can beat the other at its own aim. Each takes the better."""
    found = [revision for revision in (quality, change) if revision]

    def worth(value: Fraction) -> Fraction:
        return gain(problem, plan.value, value)

    bound = min([plan.bound, *(revision.plan.bound for revision in found)], key=worth)
    best = max(found, key=lambda r: (worth(r.plan.value), -r.changes))
    nearest = max(reversed(found), key=lambda r: (-r.changes, worth(r.plan.value)))
    fewest = [1, change.changes] if change and change.first_proved else [1]

    def restated(revision: Revision, first: bool, second: bool) -> Revision:
        bounded = replace(revision.plan, bound=bound, proved=revision.plan.value == bound)
        return Revision(bounded, revision.changes, first, first and second)

    return (
        restated(
            best,
            best.plan.value == bound,
            best.changes in fewest or (best is quality and best.second_proved),
        ),
        restated(
            nearest,
            nearest.changes in fewest,
            nearest.plan.value == bound or (nearest is change and nearest.second_proved),
        ),
    )
