"""The same ballots under other rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from elections.engine.method import Method
from elections.engine.profile import Profile
from elections.engine.rules import BUDGET_RULES, SEAT_RULES


@dataclass(frozen=True)
class Summary:
    voters_with_nothing: int
    mean_winners: Fraction
    """How many of a voter's choices won, on average."""


def other_methods(profile: Profile, method: Method) -> list[Method]:
    """Each other rule that can count these ballots, as it comes, with the same limits and lot."""
    rules = SEAT_RULES if method.for_seats else BUDGET_RULES
    plain = replace(
        method, skip_misfits=True, completion=None, stop_early=False, step=None, comparison=False
    )
    return [
        replace(plain, rule=name)
        for name, rule in rules.items()
        if name != method.rule and (rule.takes_points or not profile.has_points)
    ]


def summarise(profile: Profile, winners: Iterable[str]) -> Summary:
    won, weights = profile.chosen_among(winners), profile.ballots.weights
    return Summary(int(weights[won == 0].sum()), Fraction(int(won @ weights), profile.voters or 1))
