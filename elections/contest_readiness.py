"""What keeps a draft's contests from being voted on and counted."""

from collections.abc import Iterator
from math import comb

from django.utils.translation import gettext

from elections.limits import fewest_choices
from elections.models import Contest, Election, Kind, WaysIn
from foundation.messages import Message, _

MAX_COMMITTEES = 10**8
"""For rules that search among committees. The rule freezes, so a count must be able to finish."""


def in_contests(election: Election) -> Iterator[Message]:
    contests = list(election.contests.prefetch_related("options"))
    for contest in contests:
        for message in _in_motion(contest) if contest.is_motion else _in_contest(contest):
            named = {"part": str(contest), "error": message.render(gettext)}
            yield Message(_("%(part)s: %(error)s"), named) if len(contests) > 1 else message


def _in_motion(motion: Contest) -> Iterator[Message]:
    if motion.motion_terms().quorum_part and WaysIn.of(motion.election).admits_strangers:
        yield Message(_("There is no list of voters, so give the quorum as a number."))


def _in_contest(contest: Contest) -> Iterator[Message]:
    options = list(contest.options.all())
    if len(options) < 2:
        yield Message(_("Add at least two options."))
        return
    if contest.seats is not None and contest.seats > len(options):
        yield Message(_("There are more seats than candidates. Add candidates, or cut the seats."))
    if contest.min_choices > len(options):
        yield Message(_("Voters must choose more options than there are. Lower that limit."))
    elif fewest_choices(contest) < contest.min_choices:
        yield Message(_("Nobody could choose enough projects and still stay within the budget."))
    if contest.kind == Kind.POINTS and contest.total_points < contest.min_choices:
        yield Message(_("Voters must choose more options than they have points. Lower that limit."))
    if contest.takes_numbers and not contest.counting_rule.takes_points:
        yield Message(_("This rule cannot count points or ranks. Choose another."))
    searches = contest.counting_rule.module == "thiele"
    if searches and comb(len(options), contest.seats or 0) > MAX_COMMITTEES:
        yield Message(
            _(
                "With this many candidates and seats, the count might never finish. "
                "Choose another rule, such as “Proportional approval, seat by seat”."
            )
        )
    if contest.for_budget:
        yield from _in_costs(contest)


def _in_costs(contest: Contest) -> Iterator[Message]:
    limits, options = contest.method().category_limits, contest.options.all()
    for name in sorted(limits.keys() - {name for option in options for name in option.categories}):
        yield Message(
            _("“%(category)s” has a limit, but no project is in it. Clear the limit."),
            {"category": name},
        )
    for option in options:
        if option.cost > contest.budget:
            yield Message(
                _("“%(title)s” costs more than the whole budget, so it could never win."),
                {"title": option.title},
            )
        for name in option.categories:
            if name in limits and option.cost > limits[name]:
                yield Message(
                    _("“%(title)s” is over the limit for “%(category)s”. Raise the limit."),
                    {"title": option.title, "category": name},
                )
