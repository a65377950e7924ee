"""A reason for every option, read from the steps of one count."""

from dataclasses import replace

import numpy as np

from elections.engine.deadline import DEFAULT_TIME_LIMIT, Deadline
from elections.engine.problem import Problem
from elections.engine.profile import Profile
from elections.engine.result import Count
from explanations.engine.votes.facts import Code, Reason
from explanations.engine.votes.readers import reader_for


def find_reasons(
    profile: Profile, count: Count, time_limit: float = DEFAULT_TIME_LIMIT
) -> dict[str, Reason]:
    """By id, in the options' order. Only PAV and CC solve again, within the time limit."""
    problem = Problem(profile, count.method, Deadline(time_limit))
    read = reader_for(count)(problem, count)
    winners, won = set(count.winners), profile.chosen_among(count.winners)
    reasons = {}
    for position, option in enumerate(profile.options):
        rows, _points, weights = profile.support.of(position)
        score, has_won = profile.scores[position], option.id in winners
        reason = Reason(
            id=option.id,
            won=has_won,
            code="chosen" if has_won else "not-chosen",
            votes=profile.votes[position],
            score=score,
            ahead=sum(other > score for other in profile.scores),
            served=int(weights[won[rows] > has_won].sum()),
            overlap=_overlap(profile, position),
        )
        bar = None if has_won else _bar(problem, position)
        reasons[option.id] = replace(reason, code=bar) if bar else read(reason)
    return reasons


def _bar(problem: Problem, option: int) -> Code | None:
    """What kept an option out whatever the rule, and whoever else won."""
    if problem.ids[option] in problem.method.withdrawn:
        return "withdrawn"
    if problem.costs[option] > problem.budget:
        return "over-budget"
    if not problem.profile.votes[option]:
        return "no-votes"
    if problem.profile.scores[option] < problem.method.threshold:
        return "below-threshold"
    return None


def _overlap(profile: Profile, option: int) -> dict[str, int]:
    ballots = profile.ballots
    rows, _points, weights = profile.support.of(option)
    lengths = ballots.starts[rows + 1] - ballots.starts[rows]
    firsts = np.repeat(ballots.starts[rows] - (lengths.cumsum() - lengths), lengths)
    choices = ballots.choices[firsts + np.arange(len(firsts))]
    both = np.bincount(choices, np.repeat(weights, lengths))
    others = (c for c in np.flatnonzero(both).tolist() if c != option)
    return {profile.options[c].id: int(both[c]) for c in others}
