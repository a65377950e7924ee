"""Votes with several contests, and ballots sent to them as a browser would."""

from fractions import Fraction

from elections.actions.contests import add_contest
from elections.actions.options import add_options
from elections.engine.formats.options import OptionRow
from tests.elections.factories import Booth, Vote

DISTRICTS = {"North": {"Pond": 30, "Path": 20}, "South": {"Slide": 30, "Stage": 20}}


class City(Vote):
    """A city-wide contest with the usual projects, and two districts with 40 each."""

    def __init__(self, organisation=None, rule="any", districts=DISTRICTS, **contest):
        super().__init__(organisation, **contest)
        self.set(district_rule=rule)
        self.election.voters.update(district="NORTH")
        self.parts = {name: self.add(name, options) for name, options in districts.items()}

    @property
    def contest(self):
        return self.election.contests.first()

    def add(self, district, options):
        contest = add_contest(self.election, self.organiser, district=district, budget=Fraction(40))
        rows = [OptionRow(1, name, name, cost=Fraction(cost)) for name, cost in options.items()]
        add_options(contest, self.organiser, rows)
        return contest

    def add_motion(self, **columns):
        return add_contest(self.election, self.organiser, kind="motion", title="Dogs", **columns)


def ticks(contest, *keys):
    return {f"choice-{contest.pk}": keys}


def numbers(contest, **typed):
    pks = dict(contest.options.values_list("key", "pk"))
    return {f"mark-{contest.pk}-{pks[key]}": number for key, number in typed.items()}


def blank(contest):
    return {f"blank-{contest.pk}": "on"}


def send(vote, fields, code=None, **more):
    return Booth(vote, code).send(**fields, **more)


def box(vote):
    return list(vote.election.ballots.values_list("marks", flat=True))
