"""A vote with every kind of contest, and a poll worker who uses its pages."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction
from threading import Barrier

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.contests import make_contest
from elections.actions.paper_desk import strike_off
from elections.models import Option, Paper
from elections.paper import summary
from elections.paper.layout import Layout
from elections.roll import voter_with
from elections.templatetags.elections import manage_url
from foundation.access.permissions import Role
from foundation.messages import InputError
from tests.elections.factories import Vote, hidden
from tests.foundation.access.factories import make_member

DISTRICTS = {
    "East": ({"kind": "knapsack"}, {"Bridge": 30, "Trees": 25, "Lamps": 20}),
    "North": ({"kind": "points", "total_points": 5}, {"Stage": 30, "Rink": 25, "Pump": 20}),
    "South": ({"kind": "ranked"}, {"Well": 30, "Path": 25, "Mural": 20}),
}


def town(organisation=None, struck_off=0):
    """Open, with one contest: 1 Pool, 2 Park, 3 Café, 4 Bench, of which at most two."""
    vote = Vote(organisation, max_choices=2).set(takes_paper=True).open()
    strike(vote, *(vote.codes.pop() for _ in range(struck_off)))
    return vote


def city(organisation=None, rule="home", codes=6):
    """A draft: the town's contest, a motion (5-7), East (8-10), North (11-13), South (14-16)."""
    vote = Vote(organisation, codes=1, max_choices=2, title="City-wide")
    vote.set(takes_paper=True, district_rule=rule)
    vote.parts = {"": vote.contest}
    vote.parts["motion"] = make_contest(vote.election, kind="motion", title="Close the high street")
    vote.homes = {}
    vote.election.voters.update(district="East")
    for name, (columns, options) in DISTRICTS.items():
        part = make_contest(vote.election, district=name, budget=Fraction(50), **columns)
        for title, cost in options.items():
            Option.objects.create(contest=part, key=title, title=title, cost=cost)
        vote.parts[name] = part
        vote.homes[name] = make_codes(
            vote.election, vote.organiser, new_batch_secret(), codes, name.upper()
        )
    return vote


def strike(vote, *codes):
    for code in codes:
        strike_off(Layout(vote.election), voter_with(code))


def stored(vote):
    """The choices on each paper of a one-contest vote, sorted; None for a spoilt one."""
    papers = Paper.objects.filter(batch__election=vote.election).values_list("marks", flat=True)
    return sorted((m and " ".join(m[str(vote.contest.pk)]) for m in papers), key=str)


def complete(vote, **fields):
    return vote.staff().post(
        vote.manage("paper_complete"), vars(summary(vote.election)) | fields, follow=True
    )


def race(*runners):
    barrier = Barrier(len(runners))

    def run(runner):
        barrier.wait()
        with suppress(InputError):
            runner()
        connection.close()

    with ThreadPoolExecutor(len(runners)) as pool:
        list(pool.map(run, runners))


class Worker:
    def __init__(self, vote, role=Role.POLL_WORKER):
        self.vote, self.client = vote, Client()
        self.user = make_member(vote.organisation, role)
        self.client.force_login(self.user)

    def get(self, name, *rest):
        return self.client.get(manage_url(name, self.vote.election, *rest), follow=True)

    def post(self, name, /, *rest, **data):
        return self.client.post(manage_url(name, self.vote.election, *rest), data, follow=True)

    def find(self, who):
        return self.post("paper_desk", who=who)

    def strike(self, code):
        return self.post("paper_strike", voter=hidden(self.find(code), "voter"))

    def undo(self, code, reason="Wrong person"):
        return self.post("paper_undo", voter=hidden(self.find(code), "voter"), reason=reason)

    def start(self, district=""):
        place = [sheet.district for sheet in Layout(self.vote.election).sheets].index(district)
        self.batch = hidden(self.get("paper_batches"), "key")
        self.page = self.post("paper_batches", key=self.batch, name="Box 1", sheet=place)
        return self

    def type(self, marks="", **fields):
        data = {"key": hidden(self.page, "key"), "marks": marks} | fields
        self.page = self.post("paper_typing", self.batch, **data)
        return self.page

    def preview(self, content, name="box.csv"):
        data = content.encode() if isinstance(content, str) else content
        return self.post("paper_upload", file=SimpleUploadedFile(name, data))

    def confirm(self, preview, **ticks):
        return self.post("paper_enter", papers=hidden(preview, "papers"), **ticks)

    def upload(self, content, **ticks):
        return self.confirm(self.preview(content), **ticks)
