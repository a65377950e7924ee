"""What stands between a draft and its opening."""

from collections.abc import Iterator
from itertools import accumulate

from elections.models import Contest, Election
from foundation.messages import Message, _


def obstacles(election: Election) -> list[Message]:
    """Empty when every voter could cast a ballot that can be counted."""
    found = [message for contest in election.contests.all() for message in _in_contest(contest)]
    if not election.voters.exists():
        found.append(Message(_("Make codes, so that people can vote.")))
    if election.is_overdue:
        found.append(Message(_("The closing date has passed. Choose a later one.")))
    return found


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
