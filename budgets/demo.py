"""The demo's budget years. The town's shape, its people and their proposals are all made up."""

import math
from datetime import timedelta
from fractions import Fraction
from random import Random

import numpy as np
from django.db import transaction
from django.utils import timezone

from budgets.actions import appealing, delivering, reporting, reviewing
from budgets.actions.districts import save_outlines
from budgets.engine.geography.geojson import Area
from budgets.models import Citizen, Ground, Process, Progress, Proposal, Standing, Support
from elections.demo import BUDGET_KEY
from elections.demo_town import DISTRICTS
from elections.models import Election
from elections.models.election import new_key
from foundation.access.models import Organisation, User
from foundation.jobs import actions as jobs
from foundation.links import absolute

NEXT_YEAR, LAST_YEAR = "next-year", "last-year"
MADE_UP = "This is an example: the town and everything here are made up."
PARKS, STREETS, PLAY, CULTURE = TOPICS = (
    *("Parks and nature", "Streets and travel"),
    *("Sport and play", "Culture"),
)
PROPOSALS = [
    ("Drinking fountains in the centre", PARKS, 18_000, "Four taps, with a low bowl for dogs."),
    ("A jetty for swimmers", PLAY, 46_000, "Steps and a ladder where people already swim."),
    ("Covered cycle racks at the halt", STREETS, 22_000, "Forty dry, lit spaces by the platform."),
    ("A hedge along the ring road", PARKS, 15_000, "Hawthorn and hazel, to keep out the noise."),
    ("Outdoor chess tables", PLAY, 6_000, "Three stone tables under the oaks."),
    ("A cable car to the castle", STREETS, 90_000, "It would spare everyone the steep climb."),
    ("A stage in the old boatyard", CULTURE, 54_000, "A roof and power for summer concerts."),
    ("Cycle parking by the railway", STREETS, 20_000, "Bicycles left at the halt get soaked."),
    ("A safe crossing at Heath School", STREETS, 38_000, "Children cross two lanes on a bend."),
    ("Book boxes at bus stops", CULTURE, 4_000, "Take a book while you wait, and leave one."),
    ("Cheap gutter cleaning, call today", STREETS, 1_000, "The best prices in town."),
    ("A path that wheelchairs can use", PARKS, 61_000, "The river path is mud from October on."),
]
NEWS = [
    [(200, Progress.BUILDING, 40, "Work has begun."), (45, Progress.BUILT, 97, "It is open.")],
    [(120, Progress.PLANNING, 5, "The plans are drawn."), (20, Progress.BUILDING, 55, "")],
    [(60, Progress.PAUSED, 10, "Bats were found. Work goes on once their young have flown.")],
    [(90, Progress.BUILT, 100, "Finished a month early.")],
]
"""For each of the first winners: days ago, status, per cent of its budget spent, and words."""


@transaction.atomic
def fill(organisation: Organisation, user: User) -> None:
    """Add the examples if they are missing."""
    if not organisation.processes.filter(slug__in=[NEXT_YEAR, LAST_YEAR]).exists():
        past = organisation.elections.filter(key=BUDGET_KEY, process=None).first()
        if past:
            _last_year(past, user)
        _next_year(organisation, user)


def examples(organisation: Organisation) -> dict[str, str]:
    titles = {NEXT_YEAR: "Propose a project", LAST_YEAR: "See the winners being built"}
    years = organisation.processes.filter(slug__in=titles, is_public=True).order_by("-slug")
    return {titles[year.slug]: absolute(year.get_absolute_url()) for year in years}


def _year(organisation: Organisation, user: User, opened: int, **fields: object) -> Process:
    start = timezone.now().replace(minute=0, second=0, microsecond=0) - timedelta(days=opened)
    process = organisation.processes.create(
        description=f"Residents propose projects, and then vote on which are built.\n\n{MADE_UP}",
        is_public=True,
        timezone=organisation.timezone,
        currency=organisation.currency,
        categories=list(TOPICS),
        proposals_open_at=start,
        proposals_close_at=start + timedelta(days=42),
        support_closes_at=start + timedelta(days=56),
        review_ends_at=start + timedelta(days=84),
        **fields,
    )
    save_outlines(process, user, _areas())
    return process


def _spot(degrees: float, reach: float) -> tuple[float, float]:
    """Longitude and latitude. The town's edge is a wavy ring at a reach of 1."""
    angle = math.radians(degrees)
    radius = reach * 0.02 * (1 + 0.12 * math.sin(3 * angle) + 0.06 * math.cos(7 * angle))
    return -7.9 + radius * 1.7 * math.cos(angle), 53.2 + radius * math.sin(angle)


def _areas() -> list[Area]:
    """The first district is the centre, and each other a quarter of the ring around it."""
    centre, *others = DISTRICTS
    rings = {centre: [_spot(degrees, 0.4) for degrees in range(0, 360, 10)]}
    for quarter, name in enumerate(others):
        arc = [degrees % 360 for degrees in range(quarter * 90, quarter * 90 + 91, 10)]
        rings[name] = [*(_spot(d, 1) for d in arc), *(_spot(d, 0.4) for d in reversed(arc))]
    return [Area(name, [[np.array([*ring, ring[0]])]]) for name, ring in rings.items()]


def _next_year(organisation: Organisation, user: User) -> None:
    process = _year(
        organisation,
        user,
        opened=14,
        slug=NEXT_YEAR,
        title="Neighbourhood budget: ideas for next year",
        budget=Fraction(600_000),
        highest_cost=Fraction(150_000),
    )
    people = Citizen.objects.bulk_create(
        Citizen(organisation=organisation, email=f"resident{n}@town.example", wants_mail=False)
        for n in range(60)
    )
    proposals = _propose(process, people)
    reviewing.assign(process, user, [1, 2, 3, 6, 7, 9], user)
    reviewing.merge(process, user, [8], into=3, reason="Both ask for cycle racks at the halt.")
    reviewing.set_costs(process, user, {2: Fraction(52_000), 6: Fraction(4_000_000)})
    reviewing.admit(process, user, [1, 2, 3, 5], at_rough_cost=True)
    reviewing.reject(process, user, [6], "It would cost more than the whole budget.")
    reviewing.reject(process, user, [7], "The boatyard is private land.")
    appealing.appeal(proposals[6], people[6], "Its owner has offered the town a lease for free.")
    reporting.report(proposals[10], new_key(), Ground.SPAM)


def _propose(process: Process, people: list[Citizen]) -> list[Proposal]:
    random, names = Random(NEXT_YEAR), list(DISTRICTS)
    districts = {district.name: district for district in process.districts.all()}
    proposals = []
    for index, (title, category, cost, text) in enumerate(PROPOSALS):
        home = index % len(names)
        reach = random.uniform(0.5, 0.9) if home else random.uniform(0.1, 0.3)
        longitude, latitude = _spot(home * 90 - random.uniform(10, 80), reach)
        supporters = random.sample(people, random.randint(2, 50))
        proposal = process.proposals.create(
            number=index + 1,
            author=people[index],
            title=title,
            text=f"{text}\n\n{MADE_UP}",
            category=category,
            district=districts[names[home]],
            latitude=latitude,
            longitude=longitude,
            rough_cost=Fraction(cost),
            standing=Standing.SENT,
            support_count=len(supporters),
            created_at=timezone.now() - timedelta(days=len(PROPOSALS) - index),
        )
        Support.objects.bulk_create(Support(proposal=proposal, citizen=one) for one in supporters)
        proposals.append(proposal)
    return proposals


def _last_year(past: Election, user: User) -> None:
    process = _year(
        past.organisation,
        user,
        opened=460,
        slug=LAST_YEAR,
        title="Neighbourhood budget: what is being built",
        budget=past.contests.get().budget,
        election=past,
    )
    # Queued behind the job that publishes the vote.
    jobs.start_job(past.organisation, post_news, "Filling in an example", process_id=process.pk)


def post_news(_progress: jobs.Progress, process_id: int) -> None:
    process = Process.objects.get(pk=process_id)
    if process.election is None or not process.election.has_public_totals:
        return
    delivering.start_projects(process.election)
    for project, news in zip(process.projects.order_by("pk"), NEWS, strict=False):
        for days_ago, progress, per_cent, text in news:
            delivering.post_update(
                project,
                None,
                key=f"example-{days_ago}",
                day=timezone.localdate() - timedelta(days=days_ago),
                text=text,
                progress=progress,
                spent=project.budget * per_cent / 100,
            )
