"""One poll, counted under each rule and measured."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from deliberation.engine import measures
from deliberation.engine.changes import optimum
from deliberation.engine.changes.polls import Poll
from elections.engine import proportionality
from elections.engine.comparing import other_methods
from elections.engine.counting import count
from elections.engine.deadline import Deadline, OutOfTime
from elections.engine.method import Method
from elections.engine.problem import Problem
from elections.engine.profile import Option, Profile

TIME_LIMIT = 30.0


def outcomes(
    poll: Poll,
    options: Sequence[Option],
    method: Method,
    minority_options: Collection[str] | None,
    tick: Callable[[], object] = lambda: None,
) -> dict[str, dict[str, Any] | None]:
    """By rule, the vote's own first. A rule that ran out of time has None."""
    by_id = {option.id: option for option in options}
    ballots = ([key for key in answer if key in poll.options] for answer in poll.answers.values())
    profile = Profile.of([by_id[key] for key in poll.options], ballots)
    method = _for_a_poll(method, poll.options)
    found: dict[str, dict[str, Any] | None] = {}
    counts = {}
    for each in [method, *other_methods(profile, method)]:
        tick()
        found[each.rule] = None
        with suppress(OutOfTime):
            counts[each.rule] = count(profile, each, TIME_LIMIT)
    problem = Problem(profile, method, Deadline(TIME_LIMIT))
    best, most = optimum.most_approvals(problem, poll.approvals), None
    if widest := counts.get("cc"):  # That rule has just searched for this very optimum.
        most = measures.represented(poll.approvals, [profile.positions[w] for w in widest.winners])
    elif not method.for_seats:
        most = optimum.most_represented(problem, poll.approvals)
    for rule, counted in counts.items():
        winners = [key for key in poll.options if key in counted.winners]
        kept = None if minority_options is None else len(set(winners) & set(minority_options))
        found[rule] = {
            "winners": winners,
            "tie": counted.tie,
            "mop": kept,
            **_ratios(poll, [profile.positions[key] for key in winners], best, most),
            **_fairness(profile, winners, method),
        }
    return found


def _for_a_poll(method: Method, offered: Sequence[str]) -> Method:
    """A least number of votes is meant for the whole electorate, so a poll asks only for one."""
    groups = (tuple(key for key in group if key in offered) for group in method.exclusive)
    return replace(
        method,
        seats=method.seats and min(method.seats, len(offered)),
        threshold=min(method.threshold, 1),
        withdrawn=(),
        exclusive=tuple(filter(None, groups)),
    )


def _ratios(
    poll: Poll, winners: list[int], best: int | None, most: int | None
) -> dict[str, float | None]:
    marks = poll.approvals
    ur = None if best is None else measures.utilitarian_ratio(marks, winners, best)
    rr = None if most is None else measures.representation_ratio(marks, winners, most)
    return {
        "ur": ur,
        "rr": rr,
        "uragg": None if ur is None or rr is None else measures.aggregate(ur, rr),
        "satisfaction": float(measures.satisfaction(marks, winners)),
    }


def _fairness(profile: Profile, winners: list[str], method: Method) -> dict[str, bool | None]:
    if method.seats is None:
        budget = method.budget or Fraction()
        return {"ejr_plus": not proportionality.budget_ejr_plus_violation(profile, winners, budget)}
    holds: dict[str, bool | None] = {}
    checks = {"ejr": proportionality.ejr_violation, "pjr": proportionality.pjr_violation}
    for name, violation in checks.items():
        try:
            holds[name] = violation(profile, winners, method.seats, TIME_LIMIT) is None
        except OutOfTime:
            holds[name] = None
    return holds
