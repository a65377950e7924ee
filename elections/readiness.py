"""What stands between a draft and its opening."""

from collections.abc import Iterator
from itertools import accumulate

from elections.models import Contest, Election
from foundation.messages import Message, _


def obstacles(election: Election) -> list[Message]:
    """Empty when every voter could cast a ballot that can be counted."""
    return [message for check in CHECKS for message in check(election)]


def _in_contests(election: Election) -> Iterator[Message]:
    for contest in election.contests.all():
        yield from _in_contest(contest)


def _among_voters(election: Election) -> Iterator[Message]:
    if not election.voters.exists():
        yield Message(_("Make codes, so that people can vote."))


def _in_dates(election: Election) -> Iterator[Message]:
    if election.is_overdue:
        yield Message(_("The closing date has passed. Choose a later one."))


def _in_contest(contest: Contest) -> Iterator[Message]:
    options = list(contest.options.all())
    if len(options) < 2:
        yield Message(_("Add at least two options."))
        return
    if contest.seats is not None and contest.seats > len(options):
        yield Message(_("There are more seats than candidates. Add candidates, or cut the seats."))
    if contest.min_choices > len(options):
        yield Message(_("Voters must choose more options than there are. Lower that limit."))
    if contest.budget is None:
        return
    for option in options:
        if option.cost > contest.budget:
            yield Message(
                _("“%(title)s” costs more than the whole budget, so it could never win."),
                {"title": option.title},
            )
    cheapest = list(accumulate(sorted(option.cost for option in options), initial=0))
    if contest.within_budget and cheapest[min(contest.min_choices, len(options))] > contest.budget:
        yield Message(_("Nobody could choose enough projects and still stay within the budget."))


CHECKS = (
    _in_contests,
    _among_voters,
    _in_dates,
)
