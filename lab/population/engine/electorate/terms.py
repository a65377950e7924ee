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
SEARCHING = ("pav", "cc")
SEARCH_SECONDS = 3.0
"""These two search all committees. Most polls take them a moment, and some take hours."""


def rules_for(settings: VoteSettings) -> list[str]:
    """Most votes, then Equal Shares, then the others."""
    names = ["greedy", *BUDGET_RULES] if settings.vote == "budget" else ["av", *SEAT_RULES]
    return list(dict.fromkeys(names))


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
    rules = rules_for(settings)
    counting = len(rules) * (0.02 + marks * (1e-6 + options * 2e-8))
    counting += SEARCH_SECONDS * sum(rule in SEARCHING for rule in rules)
    heard = sum(_speakers_heard(settings, name) for name in settings.talks[1:])
    talking = voters * settings.talk_share * heard * (options * 5e-9 + 2e-7)
    return people * 1e-6 + len(settings.talks) * (counting + voters * options * 1e-7) + talking


def _speakers_heard(settings: VoteSettings, grouping: str) -> int:
    if grouping == "large":
        return MEETING
    return settings.talk_group * (settings.talk_rounds if GROUPINGS[grouping].changes else 1)
