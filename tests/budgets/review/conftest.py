from fractions import Fraction

import pytest

from budgets.actions import balloting, reviewing
from elections.actions.codes import make_codes, new_batch_secret
from elections.actions.phases import open_election
from elections.models import Option
from tests.budgets.factories import make_process, make_proposal, staff_client


class Desk:
    """A budget year under review, with three costed proposals and an organiser."""

    def __init__(self):
        self.process = make_process(phase="reviewing")
        self.client = staff_client(self.process)
        self.user = self.client.user
        self.proposals = [
            make_proposal(self.process, title=title, cost=Fraction(cost))
            for title, cost in (("Pool", 60), ("Park", 40), ("Stage", 35))
        ]

    def __getitem__(self, number):
        return self.process.proposals.get(number=number)

    def do(self, name, *args, **kwargs):
        return getattr(reviewing, name)(self.process, self.user, *args, **kwargs)

    def send(self, name, numbers, query="", **fields):
        data = {"numbers": numbers, "confirmed": "yes"} | fields
        return self.client.post(self.process.url("review_task", name) + query, data)

    def standings(self):
        return list(self.process.proposals.order_by("number").values_list("standing", flat=True))

    def make_vote(self):
        self.vote = balloting.fill_ballot(self.process, self.user, Fraction(100))
        self.process.refresh_from_db()
        return self.vote

    def ballot(self):
        return {o.title: o.cost for o in Option.objects.filter(contest__election=self.vote)}

    def open(self):
        make_codes(self.vote, self.user, new_batch_secret(), 1)
        open_election(self.vote, self.user)
        self.process.refresh_from_db()


@pytest.fixture
def desk(db):
    return Desk()


@pytest.fixture
def told(monkeypatch):
    """What authors would be sent, as (number, step, details)."""
    stored = []
    monkeypatch.setattr("foundation.mail.is_set_up", lambda: True)
    monkeypatch.setattr(
        "budgets.notices._store",
        lambda notices: stored.extend((n.proposal.number, n.step, n.details) for n in notices),
    )
    return stored
