from fractions import Fraction
from urllib.parse import urlsplit

from django.utils import timezone

from budgets.models import Project, Standing
from elections.models.election import new_key
from tests.budgets.factories import make_citizen, make_process, make_proposal
from tests.elections.factories import Vote


def year_with_a_vote():
    """With 100 to spend, the two ballots of `decide` fund the pond and the swing."""
    vote = Vote(options={"pond": 60, "swing": 40, "tower": 90}, codes=2)
    process = make_process(vote.organisation, "reviewing", election=vote.election)
    for name in ("pond", "tower"):
        option = vote.contest.options.get(key=name)
        author = make_citizen(vote.organisation, f"{name}@example.org")
        make_proposal(
            process,
            title=name,
            author=author,
            option=option,
            cost=option.cost,
            standing=Standing.ADMITTED,
            latitude=52.0,
            longitude=21.0,
        )
    return vote, process


def decide(vote):
    return vote.open().cast("pond swing", "pond swing").close()


def make_project(process=None, **fields):
    usual = {"title": "Pond", "budget": Fraction(100)}
    return Project.objects.create(process=process or make_process(), **usual | fields)


def update_form(project, **fields):
    today = timezone.localdate(timezone=project.process.zone)
    return {"key": new_key(), "day": today} | fields


def stop_path(message):
    return urlsplit(message["List-Unsubscribe"].strip("<>")).path
