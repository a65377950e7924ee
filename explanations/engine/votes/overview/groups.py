"""The proportionality checks, over the options that could win."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypedDict

import numpy as np

from elections.engine import proportionality
from elections.engine.deadline import Deadline, OutOfTime
from elections.engine.problem import Problem
from elections.engine.profile import Ballots, Profile
from elections.engine.proportionality import LeftOut
from elections.engine.result import Count
from explanations.engine.votes.overview.certificate import could_join

TIME_LIMIT_EACH = 20.0


class GroupCheck(TypedDict):
    name: str
    verdict: Literal["holds", "fails", "out-of-time"]
    voters: int
    options: list[str]
    deserved: str
    """With `voters` and `options`, the group that is left out where the check fails."""


def check_groups(
    profile: Profile, count: Count, time_limit: float = TIME_LIMIT_EACH
) -> list[GroupCheck]:
    """Empty for ballots with points: the checks are defined for approvals only."""
    if profile.has_points:
        return []
    method, winners = count.method, count.winners
    problem = Problem(profile, method, Deadline())
    if method.budget is not None:
        losers = problem.named(could_join(problem, [profile.positions[w] for w in winners]))
        find = proportionality.budget_ejr_plus_violation
        return [_run("EJR+1", partial(find, profile, winners, method.budget, losers))]
    election = _only(profile, problem.eligible), winners, int(problem.budget)
    return [
        _run("JR", partial(proportionality.jr_violation, *election)),
        _run("PJR", partial(proportionality.pjr_violation, *election, time_limit)),
        _run("EJR", partial(proportionality.ejr_violation, *election, time_limit)),
        _run("EJR+", partial(proportionality.ejr_plus_violation, *election)),
    ]


def _only(profile: Profile, options: list[int]) -> Profile:
    """The same voters, without their marks for any other option."""
    ballots = profile.ballots
    kept = np.isin(ballots.choices, options)
    lengths = np.diff(ballots.starts)
    return Profile(
        profile.options, Ballots.from_rows(lengths, ballots.choices, kept, ballots.weights)
    )


def _run(name: str, find: Callable[[], LeftOut | None]) -> GroupCheck:
    held = GroupCheck(name=name, verdict="holds", voters=0, options=[], deserved="0")
    try:
        group = find()
    except OutOfTime:
        return held | {"verdict": "out-of-time"}
    if group is None:
        return held
    return held | {
        "verdict": "fails",
        "voters": group.voters,
        "options": list(group.options),
        "deserved": str(group.deserved),
    }
