import re
from fractions import Fraction
from functools import partial

from django.db import connection
from django.test import Client
from django.urls import reverse

from elections.actions.casting import cast_ballot
from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.options import add_options
from elections.actions.phases import close_election, open_election, publish_election
from elections.actions.setting_up import create_election
from elections.engine.formats.options import OptionRow
from elections.models.election import new_key
from elections.receipts import new_receipt
from elections.roll import voter_with
from elections.templatetags.elections import manage_url
from tests.foundation.access.factories import make_member, make_organisation

PROJECTS = {"Pool": 60, "Park": 40, "Café": 30, "Bench": 10}

PABULIB = """META
key;value
description;Old vote
num_projects;3
num_votes;4
budget;100
currency;PLN
vote_type;approval
rule;greedy
PROJECTS
project_id;cost;name;selected
1;60;Pool;1
2;50;Park;0
3;40;Bench;1
VOTES
voter_id;vote;age;sex
v-8841;1,2;34;K
v-8842;1;71;M
v-8843;1,3;55;K
v-8844;2;19;M
"""


class Vote:
    """A draft with options and codes, its organiser, and the steps of its life."""

    def __init__(self, organisation=None, options=PROJECTS, codes=12, **contest):
        self.organisation = organisation or make_organisation()
        self.organiser = make_member(self.organisation)
        details = {"title": "Town budget", "timezone": "Europe/Warsaw", "currency": "EUR"}
        contest = contest if "seats" in contest else {"budget": Fraction(100)} | contest
        self.election = create_election(
            self.organisation, self.organiser, new_key(), details, contest
        )
        rows = [OptionRow(1, name, name, cost=Fraction(cost)) for name, cost in options.items()]
        add_options(self.contest, self.organiser, rows)
        self.codes = make_codes(self.election, self.organiser, new_batch_secret(), codes)

    @property
    def contest(self):
        return self.election.contests.get()

    def _do(self, action):
        action(self.election, self.organiser)
        self.election.refresh_from_db()
        return self

    def open(self):
        return self._do(open_election)

    def close(self):
        return self._do(partial(close_election, reason="Everyone has voted."))

    def publish(self):
        return self._do(publish_election)

    def set(self, **fields):
        type(self.election).objects.filter(pk=self.election.pk).update(**fields)
        self.election.refresh_from_db()
        return self

    def marks(self, *names):
        return {str(self.contest.pk): dict.fromkeys(names, 1)}

    def cast(self, *ballots):
        """Each ballot is names with spaces between them."""
        for ballot in ballots:
            cast_ballot(voter_with(self.codes.pop()), new_receipt(), self.marks(*ballot.split()))
        return self

    def url(self, name):
        return reverse(f"elections:{name}", args=[self.election.key])

    def manage(self, name):
        return manage_url(name, self.election)

    def staff(self):
        client = Client()
        client.force_login(self.organiser)
        return client


class Booth:
    """A voter's browser, with their ballot open."""

    def __init__(self, vote, code=None):
        self.vote, self.client, self.code = vote, Client(), code or vote.codes.pop()
        self.page = self.client.post("/vote/", {"code": self.code}, follow=True)
        self.signed_pass = hidden(self.page, "pass")

    def send(self, *names, do="cast", **fields):
        data = {"pass": self.signed_pass, "do": do, f"choice-{self.vote.contest.pk}": names}
        return self.client.post(self.vote.url("ballot"), data | fields, follow=True)


def ballots_as_stored():
    """In the order in which they lie on the disk."""
    place = "rowid" if connection.vendor == "sqlite" else "ctid"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT tracker, marks FROM elections_ballot ORDER BY {place}")
        return cursor.fetchall()


def hidden(response, name):
    return re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]


def receipt_on(response):
    return re.search(r"data-receipt>([\d-]+)<", response.text)[1]


def boxes_on(response, ending=""):
    return re.findall(rf'name="choice-\d+" value="([^"]*)"[^>]*{ending}>', response.text)
