"""An independent count to set beside ours: abcvoting where it can, the plain version otherwise."""

import math
from dataclasses import dataclass
from typing import Literal

from elections.engine import abcvoting_call
from elections.engine.deadline import Deadline
from elections.engine.plain import RULES, plain_winners
from elections.engine.plain.election import Election
from elections.engine.plain.simple_rules import committee_score
from elections.engine.profile import Profile
from elections.engine.result import Count
from foundation.messages import InputError, _

DEFAULT_TIME_LIMIT = 1800.0
# Committees times distinct ballots. Below this, trying every committee takes a few seconds.
MAX_BRUTE_FORCE = 5_000_000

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
    by: Literal["abcvoting", "plain"]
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
    if not _abcvoting_can_count(profile, election):
        theirs = plain_winners(profile, method, time_limit)
        return SecondCount("plain", theirs, theirs == ours)

    rule_id, algorithm = ABCVOTING_RULES[method.rule]
    [committee] = abcvoting_call.committees(
        profile,
        [profile.positions[option] for option in election.options],
        int(election.budget),
        election.deadline,
        rule_id=rule_id,
        algorithm=algorithm,
        resolute=True,
    )
    theirs = frozenset(profile.options[position].id for position in committee)
    if method.rule not in ("pav", "cc"):
        return SecondCount("abcvoting", theirs, theirs == ours)
    # A solver knows no tie order: it vouches that nothing scores more. The choice among equals
    # is checked by trying every committee, where there are few enough.
    agrees = len(ours) == len(theirs) and ours <= set(election.options)
    agrees &= committee_score(election, ours) >= committee_score(election, theirs)
    work = math.comb(len(election.options), len(theirs)) * len(election.weights)
    if agrees and ours != theirs and work <= MAX_BRUTE_FORCE:
        theirs = plain_winners(profile, method, time_limit)
        agrees = ours == theirs
    return SecondCount("abcvoting", theirs, agrees)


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
