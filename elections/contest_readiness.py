"""What keeps a draft's contests from being voted on and counted."""

from collections.abc import Iterator

from django.utils.translation import gettext

from elections.limits import fewest_choices
from elections.models import Contest, Election, Kind, WaysIn
from elections.models.contests import district_key
from foundation.messages import Message, _


def in_contests(election: Election) -> Iterator[Message]:
    contests = list(election.contests.prefetch_related("options"))
    for contest in contests:
        for message in _in_motion(contest) if contest.is_motion else _in_contest(contest):
            named = {"part": str(contest), "error": message.render(gettext)}
            yield Message(_("%(part)s: %(error)s"), named) if len(contests) > 1 else message
    if election.district_rule == "home":
        yield from _in_homes(election, contests)


def strangers_to_the_ballot(election: Election, contests: list[Contest]) -> list[str]:
    """Voters' home districts that have no contest. "" stands for voters with no known home."""
    districts = {district_key(contest.district) for contest in contests} - {""}
    homes = election.voters.filter(revoked=False).order_by().values_list("district", flat=True)
    return sorted(home for home in homes.distinct() if district_key(home) not in districts)


def _in_homes(election: Election, contests: list[Contest]) -> Iterator[Message]:
    if not any(contest.district for contest in contests):
        return
    voters, strangers = election.voters.filter(revoked=False), WaysIn.of(election).admits_strangers
    lost = strangers_to_the_ballot(election, contests)
    if (lost or strangers) and not voters.exclude(district__in=lost).exists():
        yield Message(
            _(
                "People are to vote where they live, but no voter has one of the districts as "
                "their home. Give voters a district, or let them choose one."
            )
        )
    elif (lost or strangers) and all(contest.district for contest in contests):
        yield Message(
            _(
                "Some voters have none of the districts as their home, so their ballot would be "
                "empty. Give them a district, or let voters choose one."
            )
        )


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
