"""Each rule once more, straight from its definition, in fractions throughout.

This shares nothing with `rules/` but the ballots and the lot, so that it can check them.
"""

from elections.engine.deadline import DEFAULT_TIME_LIMIT, Deadline
from elections.engine.method import Method
from elections.engine.plain import equal_shares, simple_rules
from elections.engine.plain.election import Election
from elections.engine.profile import Profile

RULES = {
    "av": simple_rules.most_votes,
    "greedy": simple_rules.most_votes,
    "pav": simple_rules.best_committee,
    "cc": simple_rules.best_committee,
    "seq-pav": simple_rules.sequential_pav,
    "phragmen": simple_rules.phragmen,
    "mes": equal_shares.completed,
}


def plain_winners(
    profile: Profile, method: Method, time_limit: float = DEFAULT_TIME_LIMIT
) -> frozenset[str]:
    return frozenset(RULES[method.rule](Election(profile, method, Deadline(time_limit))))
