"""Example votes for the demo. The town, its projects, candidates and ballots are all made up."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, time, timedelta
from fractions import Fraction
from random import Random

from django.db import transaction
from django.utils import timezone

from elections import demo_town as town
from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.counting import count_election
from elections.actions.options import add_options
from elections.actions.phases import close_election, open_election, publish_election
from elections.actions.setting_up import create_election
from elections.limits import breach
from elections.models import Ballot, Election, Option
from elections.receipts import new_receipt, tracker_of
from foundation.access.models import Organisation, User
from foundation.jobs.actions import Progress, start_job

type Chooser = Callable[[Random, Sequence[Option]], list[Option]]

OPEN_KEY, BUDGET_KEY, SEATS_KEY = "de0000000001", "de0000000002", "de0000000003"
MADE_UP = "This is an example: the town and everything in this vote are made up."


@transaction.atomic
def fill(organisation: Organisation, user: User) -> list[str]:
    """Add whichever examples are missing, and return lines to print."""
    present = set(Election.objects.values_list("key", flat=True))
    if SEATS_KEY not in present:
        _finish(_board_election(organisation, user), user, 1240, _by_leaning, days_ago=400)
    if BUDGET_KEY not in present:
        _finish(_past_budget(organisation, user), user, 4380, _by_district, days_ago=337)
    if OPEN_KEY not in present:
        _open(_open_budget(organisation, user), user, 312, _by_district)
    election = Election.objects.get(key=OPEN_KEY)
    if not election.takes_ballots:
        return ["The example vote has closed. Sign in to create another."]
    codes = make_codes(election, user, new_batch_secret(), 5)
    return [f"To vote in “{election.title}”, enter one of these codes on the home page:", *codes]


def publish_example(progress: Progress, election_id: int, user_id: int) -> None:
    count_election(progress, election_id)
    publish_election(Election.objects.get(pk=election_id), User.objects.get(pk=user_id))


def _evening(organisation: Organisation, days_ahead: int) -> datetime:
    day = timezone.localdate(timezone=organisation.zone) + timedelta(days=days_ahead)
    return datetime.combine(day, time(20), organisation.zone)


def _open_budget(organisation: Organisation, user: User) -> Election:
    details = {
        "title": "Neighbourhood budget: this year’s projects",
        "description": "Residents sent in these ideas, and the council has checked what each "
        f"would cost. Now you decide which ones are built.\n\n{MADE_UP}",
        "closes_at": _evening(organisation, 28),
    }
    contest = {"budget": Fraction(600_000), "max_choices": 8, "kind": "knapsack"}
    return _draft(organisation, user, OPEN_KEY, details, contest, "this_year")


def _past_budget(organisation: Organisation, user: User) -> Election:
    details = {"title": "Neighbourhood budget: last year’s projects", "description": MADE_UP}
    contest = {"budget": Fraction(500_000), "max_choices": 6}
    return _draft(organisation, user, BUDGET_KEY, details, contest, "last_year")


def _board_election(organisation: Organisation, user: User) -> Election:
    details = {"title": "Election of the residents’ board", "description": MADE_UP}
    contest = {"seats": 5, "max_choices": 6}
    return _draft(organisation, user, SEATS_KEY, details, contest, "candidates")


def _draft(
    organisation: Organisation,
    user: User,
    key: str,
    details: Mapping[str, object],
    contest: Mapping[str, object],
    table: str,
) -> Election:
    place = {"timezone": organisation.timezone, "currency": organisation.currency}
    election = create_election(organisation, user, key, {**details, **place}, {**contest})
    add_options(election.contests.get(), user, town.options(table, needs_cost="budget" in contest))
    return election


def _open(election: Election, user: User, voters: int, choose: Chooser) -> None:
    """The ballots go in all at once: casting each in its own transaction would slow the start."""
    make_codes(election, user, new_batch_secret(), voters * 8 // 5)
    open_election(election, user)
    contest, random = election.contests.prefetch_related("options").get(), Random(election.key)
    options = list(contest.options.all())
    ballots: list[Ballot] = []
    while len(ballots) < voters:
        chosen = choose(random, options)
        if not breach(contest, dict.fromkeys((option.key for option in chosen), 1)):
            marks = {str(contest.pk): dict.fromkeys(sorted(option.key for option in chosen), 1)}
            tracker = tracker_of(new_receipt())
            ballots.append(Ballot(tracker=tracker, election=election, marks=marks))
    Ballot.objects.bulk_create(ballots)
    for flag, number in (("has_voted", voters), ("has_opened", voters + voters // 25)):
        first = election.voters.order_by("pk").values("pk")[:number]
        election.voters.filter(pk__in=first).update(**{flag: True})


def _finish(election: Election, user: User, voters: int, choose: Chooser, days_ago: int) -> None:
    _open(election, user, voters, choose)
    close_election(election, user)
    closed = _evening(election.organisation, -days_ago)
    dates = {"opens_at": closed - timedelta(days=21), "closes_at": closed}
    Election.objects.filter(pk=election.pk).update(**dates)
    title = "Publishing an example"
    start_job(
        election.organisation, publish_example, title, election_id=election.pk, user_id=user.pk
    )


def _by_district(random: Random, options: Sequence[Option]) -> list[Option]:
    """People mostly choose what is near them, and large projects catch more eyes."""
    home = random.choices(list(town.DISTRICTS), list(town.DISTRICTS.values()))[0]
    interest = random.choice(options).categories

    def chance(option: Option) -> float:
        near = 0.42 if option.district == home else 0.03 if option.district else 0.16
        size = float(option.cost / 50_000) ** 0.25
        return float(near * size * (1.6 if option.categories == interest else 1))

    return [option for option in options if random.random() < chance(option)]


def _by_leaning(random: Random, options: Sequence[Option]) -> list[Option]:
    group = random.choices(list(town.GROUPS), list(town.GROUPS.values()))[0]
    return [
        option
        for option in options
        if random.random() < (0.9 - 0.02 * int(option.key) if group in option.categories else 0.04)
    ]
