"""Reasons under greedy and AV."""

from dataclasses import replace

from elections.engine.exact import to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Count, Step
from explanations.engine.votes.facts import Reason
from explanations.engine.votes.readers import Reader
from explanations.engine.votes.readers.obstacles import by_limit, by_tie


def reader(problem: Problem, count: Count) -> Reader:
    steps = count.steps
    turns = {step.option: turn for turn, step in enumerate(steps)}

    def read(reason: Reason) -> Reason:
        turn = turns.get(reason.id, len(steps))
        if reason.won:
            cost = to_fraction(problem.costs[problem.profile.positions[reason.id]])
            return replace(reason, code="most-votes", room=steps[turn].left + cost)
        if turn < len(steps):
            reason = replace(reason, code="no-room", room=steps[turn].left)
            reason = by_limit(problem, reason, steps[:turn]) or reason
        elif problem.method.for_seats:
            reason = replace(reason, code="too-few-votes", rival=steps[-1].option)
        else:
            reason = replace(reason, code="count-stopped", rival=steps[-1].option)
        tie = lost_by_order(problem, reason, steps[:turn])
        return by_tie(problem, reason, tie) if tie else reason

    return read


def lost_by_order(problem: Problem, reason: Reason, earlier: tuple[Step, ...]) -> Step | None:
    """The last step with as many votes at which the option would have won by going first."""
    option = problem.profile.positions[reason.id]
    for turn in reversed(range(len(earlier))):
        step = earlier[turn]
        if step.stage in ("votes", "leftover") and reason.id in step.tied:
            spent = problem.costs[problem.profile.positions[step.option]] * (step.outcome == "won")
            fits = problem.costs[option] <= step.left + spent
            if fits and not by_limit(problem, reason, earlier[:turn]):
                return step
    return None
