"""Ways to lose that every rule with rounds has: a limit, or a tie."""

from collections.abc import Sequence
from dataclasses import replace

from elections.engine.exact import to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Step
from elections.engine.turns import winners_of
from explanations.engine.votes.facts import Reason


def by_limit(problem: Problem, reason: Reason, steps: Sequence[Step]) -> Reason | None:
    """The group or category that shut the option out once these steps had been taken."""
    option, chosen = problem.profile.positions[reason.id], winners_of(problem, tuple(steps))
    limit = next((limit for limit in problem.limits if limit.blocks(chosen, option)), None)
    if limit is None:
        return None
    members = [c for c in chosen if c in limit.usage]
    if limit.outcome == "excluded":
        return replace(reason, code="excluded", rival=problem.ids[members[0]])
    room = limit.capacity - sum(limit.usage[c] for c in members)
    return replace(reason, code="category-limit", category=limit.category, room=to_fraction(room))


def first_blocked(problem: Problem, reason: Reason, steps: Sequence[Step]) -> int | None:
    """How many steps had been taken when a limit first shut the option out."""
    if not by_limit(problem, reason, steps):
        return None
    return next(n for n in range(len(steps) + 1) if by_limit(problem, reason, steps[:n]))


def by_tie(problem: Problem, reason: Reason, step: Step) -> Reason:
    option, rival = (problem.profile.positions[name] for name in (reason.id, step.option))
    return replace(
        reason, code="lost-tie", rival=step.option, tie_break=problem.tie_break(rival, option)
    )


def last_tie(reason: Reason, steps: Sequence[Step]) -> Step | None:
    """The last step that another option won while level with this one."""
    return next((s for s in reversed(steps) if s.outcome == "won" and reason.id in s.tied), None)
