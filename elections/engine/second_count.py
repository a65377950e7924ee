"""An independent count to set beside ours: abcvoting where it can, the plain version otherwise."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from elections.engine import abcvoting_call
from elections.engine.deadline import Deadline, OutOfTime
from elections.engine.plain import RULES, plain_winners
from elections.engine.plain.best_score import a_best_committee
from elections.engine.plain.election import Election
from elections.engine.plain.simple_rules import committee_score
from elections.engine.profile import Profile
from elections.engine.result import Count
from foundation.messages import InputError, _

type Counter = Literal["abcvoting", "plain"]

DEFAULT_TIME_LIMIT = 1800.0
# Committees times distinct ballots. Below this, trying every committee takes a few seconds.
MAX_BRUTE_FORCE = 5_000_000
FEW_BALLOTS = 1000
FIRST_TURN = 20.0

ABCVOTING_RULES = {
    "av": ("av", "standard"),
    "seq-pav": ("seqpav", "standard"),
    "phragmen": ("seqphragmen", "gmpy2-fractions"),
    "mes": ("equal-shares", "gmpy2-fractions"),
    "pav": ("pav", "pulp-highs"),
    "cc": ("cc", "pulp-highs"),
}


@dataclass(frozen=True)
class SecondCount:
    by: Counter
    winners: frozenset[str]
    agrees: bool


def second_count(
    profile: Profile, first: Count, time_limit: float = DEFAULT_TIME_LIMIT
) -> SecondCount:
    method, ours = first.method, frozenset(first.winners)
    if method.rule not in RULES:
        raise InputError(
            _("Only abcvoting counts “%(rule)s”: there is no second count."), rule=method.rule
        )
    election = Election(profile, method, Deadline(time_limit))
    by: Counter
    if method.rule not in ("pav", "cc"):
        if _abcvoting_can_count(profile, election):
            by, theirs = "abcvoting", _by_abcvoting(profile, election)
        else:
            by, theirs = "plain", plain_winners(profile, method, time_limit)
        return SecondCount(by, theirs, theirs == ours)

    by, theirs = _a_best_committee(profile, election)
    # A search knows no tie order: it vouches that nothing scores more. The choice among equals
    # is checked by trying every committee, where there are few enough.
    agrees = len(ours) == len(theirs) and ours <= set(election.options)
    agrees &= committee_score(election, ours) >= committee_score(election, theirs)
    work = math.comb(len(election.options), len(theirs)) * len(election.weights)
    if agrees and ours != theirs and work <= MAX_BRUTE_FORCE:
        theirs = plain_winners(profile, method, time_limit)
        agrees = ours == theirs
    return SecondCount(by, theirs, agrees)


def _a_best_committee(profile: Profile, election: Election) -> tuple[Counter, frozenset[str]]:
    """abcvoting's solver is slow on many different ballots, and the plain search on party lists.

    So they take turns, each with twice as long as before.
    """
    whole = election.deadline
    counters: list[Counter] = ["plain"]
    if _abcvoting_can_count(profile, election):
        counters.insert(len(election.weights) > FEW_BALLOTS, "abcvoting")
    seconds = FIRST_TURN if len(counters) > 1 else whole.seconds
    try:
        while True:
            for by in counters:
                whole.check()
                election.deadline = Deadline(min(seconds, whole.remaining()))
                with suppress(OutOfTime):
                    if by == "plain":
                        return by, frozenset(a_best_committee(election))
                    return by, _by_abcvoting(profile, election)
            seconds *= 2
    finally:
        election.deadline = whole


def _by_abcvoting(profile: Profile, election: Election) -> frozenset[str]:
    rule_id, algorithm = ABCVOTING_RULES[election.method.rule]
    [committee] = abcvoting_call.committees(
        profile,
        [profile.positions[option] for option in election.options],
        int(election.budget),
        election.deadline,
        weighted=rule_id in ("pav", "cc"),
        rule_id=rule_id,
        algorithm=algorithm,
        resolute=True,
    )
    return frozenset(profile.options[position].id for position in committee)


def _abcvoting_can_count(profile: Profile, election: Election) -> bool:
    method = election.method
    return (
        method.seats is not None
        and not profile.has_points
        and 0 < profile.voters <= abcvoting_call.MAX_VOTERS
        and method.completion_used == "phragmen"
        and not method.comparison
        and sum(election.votes[option] > 0 for option in election.options) >= method.seats
    )
