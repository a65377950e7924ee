"""What is at stake, which rules count it, and whether it is small enough to run."""

import math
from collections.abc import Sequence
from fractions import Fraction

from deliberation.engine.groupings import GROUPINGS
from elections.engine.rules import BUDGET_RULES, SEAT_RULES
from foundation.messages import InputError, _
from lab.population.engine.electorate.options import Project
from lab.population.engine.electorate.settings import MEETING, VoteSettings

MOST_LIKINGS = 20_000_000
"""Voters times options."""
MOST_COMMITTEES = 100_000
"""Past this, the rules that search all committees are left out."""
SEARCHING = ("pav", "cc")


def rules_for(settings: VoteSettings, options: int) -> list[str]:
    """Most votes, then Equal Shares, then the others."""
    if settings.vote == "budget":
        return list(dict.fromkeys(["greedy", *BUDGET_RULES]))
    too_many = math.comb(options, settings.vote_seats) > MOST_COMMITTEES
    return [r for r in dict.fromkeys(["av", *SEAT_RULES]) if not (too_many and r in SEARCHING)]


def budget_for(settings: VoteSettings, projects: Sequence[Project]) -> Fraction:
    costs = [project.cost for project in projects]
    budget = Fraction(str(settings.vote_budget)) or max(Fraction(sum(costs) // 3), min(costs))
    if budget < min(costs):
        raise InputError(
            _("The budget pays for no option: the cheapest costs %(cost)s. Raise the budget."),
            cost=math.ceil(min(costs)),
        )
    return budget


def seconds_for(settings: VoteSettings, people: int, options: int) -> float:
    voters = people * settings.turnout
    if voters * options > MOST_LIKINGS:
        raise InputError(
            _(
                "Up to %(voters)s voters and %(options)s options are too many: multiplied, they "
                "may come to %(most)s. Lower the turnout, or use fewer options."
            ),
            voters=round(voters),
            options=options,
            most=MOST_LIKINGS,
        )
    if settings.vote == "seats" and settings.vote_seats >= options:
        raise InputError(
            _("There must be fewer seats than the %(options)s options."), options=options
        )
    marks = voters * min(settings.ballot_size, options)
    counting = len(rules_for(settings, options)) * (0.05 + marks * (2e-6 + options * 1e-7))
    heard = sum(_speakers_heard(settings, name) for name in settings.talks[1:])
    talking = voters * settings.talk_share * heard * (options * 5e-9 + 2e-7)
    return people * 1e-6 + len(settings.talks) * (counting + voters * options * 1e-7) + talking


def _speakers_heard(settings: VoteSettings, grouping: str) -> int:
    if grouping == "large":
        return MEETING
    return settings.talk_group * (settings.talk_rounds if GROUPINGS[grouping].changes else 1)
