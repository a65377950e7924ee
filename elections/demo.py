"""Example votes for the demo. The town, its projects, candidates and ballots are all made up."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from fractions import Fraction
from random import Random

from django.db import transaction
from django.utils import timezone

from elections import demo_town as town
from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.contests import add_contest, change_rules
from elections.actions.options import add_options, share_out_options
from elections.actions.phases import close_election, open_election
from elections.actions.setting_up import create_election
from elections.demo_record import keep_example_record, publish_now
from elections.demo_town.voters import choose
from elections.electorate.ways import why_no_loose_codes
from elections.engine.motions import Terms
from elections.limits import breaches
from elections.models import Ballot, Election, Option
from elections.receipts import new_receipt, tracker_of
from foundation.access.models import Organisation, User
from foundation.jobs.actions import Progress, start_job

OPEN_KEY, BUDGET_KEY, SEATS_KEY = "de0000000001", "de0000000002", "de0000000003"
DISTRICTS_KEY, MEETING_KEY, PAST_MEETING_KEY = "de0000000004", "de0000000005", "de0000000006"
POPULAR_LOSER = "Floodlights for the castle"
MADE_UP = "This is an example: the town and everything in this vote are made up."


@transaction.atomic
def fill(organisation: Organisation, user: User) -> None:
    """Add whichever examples are missing."""
    present = set(Election.objects.values_list("key", flat=True))
    if BUDGET_KEY not in present:
        _finish(_past_budget(organisation, user), user, 4380, days_ago=337)
    if SEATS_KEY not in present:
        _finish(_board_election(organisation, user), user, 1240, days_ago=400)
    if PAST_MEETING_KEY not in present:
        _finish(_meeting(organisation, user, PAST_MEETING_KEY), user, 52, days_ago=350)
    if MEETING_KEY not in present:
        _open(_meeting(organisation, user, MEETING_KEY), user, 23)
    if DISTRICTS_KEY not in present:
        _open(_district_budgets(organisation, user), user, 140)
    if OPEN_KEY not in present:
        _open(_open_budget(organisation, user), user, 312)
    keep_example_record(BUDGET_KEY)


def open_votes(organisation: Organisation) -> list[Election]:
    """The examples that still take a ballot from a new code."""
    votes = organisation.elections.filter(key__in=[OPEN_KEY, DISTRICTS_KEY, MEETING_KEY])
    return [
        vote
        for vote in votes.order_by("key")
        if vote.takes_ballots and why_no_loose_codes(vote) is None
    ]


def new_codes(election: Election, user: User, number: int) -> list[str]:
    return make_codes(election, user, new_batch_secret(), number)


def popular_loser(organisation: Organisation) -> Option | None:
    """Second by votes in last year's budget, and not funded: the result that needs explaining."""
    options = Option.objects.filter(contest__election__organisation=organisation)
    return options.filter(contest__election__key=BUDGET_KEY, title=POPULAR_LOSER).first()


def publish_example(progress: Progress, election_id: int, user_id: int) -> None:
    publish_now(progress, Election.objects.get(pk=election_id), User.objects.get(pk=user_id))
    keep_example_record(BUDGET_KEY)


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


def _district_budgets(organisation: Organisation, user: User) -> Election:
    details = {
        "title": "District budgets: Riverside and Millfield",
        "description": "Share out points among projects for the whole town, and choose projects "
        f"in one district.\n\n{MADE_UP}",
        "closes_at": _evening(organisation, 21),
        "district_rule": "any",
    }
    contest = {"title": "City-wide", "budget": Fraction(180_000), "kind": "points", "max_points": 5}
    election = _draft(organisation, user, DISTRICTS_KEY, details, contest)
    riverside = add_contest(
        election, user, district="Riverside", budget=Fraction(100_000), kind="knapsack"
    )
    add_contest(election, user, like=riverside, district="Millfield", budget=Fraction(70_000))
    share_out_options(election, user, town.options("districts", needs_cost=True))
    rivals = [option.key for option in riverside.options.filter(title__startswith="Boathouse")]
    change_rules(riverside, user, exclusive=[rivals])
    return election


def _meeting(organisation: Organisation, user: User, key: str) -> Election:
    is_past = key == PAST_MEETING_KEY
    year = "last year’s" if is_past else "this year’s"
    details = {
        "title": f"Allotment association: {year} meeting",
        "description": MADE_UP,
        "closes_at": None if is_past else _evening(organisation, 14),
    }
    contest = {"title": "The committee", "seats": 3, "kind": "ranked", "max_choices": 3}
    election = _draft(organisation, user, key, details, contest, "committee")
    terms = Terms(Fraction(2, 3), strict=False, quorum_part=Fraction(1, 3), entitled=83)
    add_contest(
        election,
        user,
        kind="motion",
        title="Raise the yearly fee by a tenth",
        description="The extra money would pay for a new water tank.",
        terms=terms.to_json(),
    )
    return election


def _draft(
    organisation: Organisation,
    user: User,
    key: str,
    details: Mapping[str, object],
    contest: Mapping[str, object],
    table: str = "",
) -> Election:
    place = {"timezone": organisation.timezone, "currency": organisation.currency}
    election = create_election(organisation, user, key, {**details, **place}, {**contest})
    if table:
        rows = town.options(table, needs_cost="budget" in contest)
        add_options(election.contests.get(), user, rows)
    return election


def _open(election: Election, user: User, voters: int) -> None:
    """The ballots go in all at once: casting each in its own transaction would slow the start."""
    new_codes(election, user, voters * 8 // 5)
    open_election(election, user)
    contests, random = list(election.contests.prefetch_related("options")), Random(election.key)
    districts = sorted({contest.district for contest in contests} - {""}) or [""]
    ballots: list[Ballot] = []
    while len(ballots) < voters:
        reach = ("", districts[len(ballots) % len(districts)])
        chosen = {str(c.pk): choose(random, c) for c in contests if c.district in reach}
        marks = {part: dict(sorted(points.items())) for part, points in chosen.items() if points}
        if not breaches(contests, marks):
            tracker = tracker_of(new_receipt())
            ballots.append(Ballot(tracker=tracker, election=election, marks=marks))
    Ballot.objects.bulk_create(ballots)
    for flag, number in (("has_voted", voters), ("has_opened", voters + voters // 25)):
        first = election.voters.order_by("pk").values("pk")[:number]
        election.voters.filter(pk__in=first).update(**{flag: True})


def _finish(election: Election, user: User, voters: int, days_ago: int) -> None:
    _open(election, user, voters)
    close_election(election, user)
    closed = _evening(election.organisation, -days_ago)
    dates = {"opens_at": closed - timedelta(days=21), "closes_at": closed}
    Election.objects.filter(pk=election.pk).update(**dates)
    title = "Publishing an example"
    start_job(
        election.organisation, publish_example, title, election_id=election.pk, user_id=user.pk
    )
