import re

import pytest
from django.urls import reverse

from negotiation.actions import bargaining
from negotiation.kinds import KINDS
from negotiation.models import Bargain, Case
from negotiation.views.guards import overview_of
from tests.foundation.access.factories import make_member, signed_in
from tests.negotiation.factories import BOSS, WORKER, client_of, make_case, prefer

pytestmark = pytest.mark.django_db
KIND = KINDS[Case.Kind.BARGAINING]


class Table:
    """Ada is the worker, and against Ben she opens."""

    def __init__(self, deadline=4, agent="", worker=WORKER):
        self.case = make_case(
            kind=Case.Kind.BARGAINING,
            terms={"agent": agent, "deadline": deadline},
            names=["Ada"] if agent else ["Ada", "Ben"],
            stated=[worker, BOSS],
        )
        self.ada, self.ben = self.case.parties.all()
        if not agent:
            Bargain.objects.filter(case=self.case).update(opener=self.ada)
        self.url = reverse("negotiation:bargain", args=[self.case.key])

    @property
    def bargain(self):
        return Bargain.objects.get(case=self.case)

    def send(self, party, do, seen=0, levels=(), **more):
        data = {f"issue_{place}": level for place, level in enumerate(levels)}
        return client_of(party).post(self.url, {"do": do, "seen": seen} | data | more, follow=True)

    def page(self, party):
        text = client_of(party).get(self.url).text
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text)

    def depends_on_ben(self):
        """Whether other numbers for Ben change what Ada or the organiser sees."""
        seen = []
        for wishes in prefer([95, 5], [9, 8, 0], [7, 1, 0], reservation=0.1), BOSS:
            self.case.parties.filter(pk=self.ben.pk).update(stated=wishes.to_json())
            seen.append((self.page(self.ada), KIND.export(self.case)))
        return [one != other for one, other in zip(*seen, strict=True)]


def test_two_people_reach_a_deal_and_see_each_others_numbers_only_if_both_agree():
    table = Table()
    assert "Waiting for Ben" in table.send(table.ada, "offer", 0, (2, 2)).text
    assert "Your score: 0 out of 100" in table.page(table.ben)
    assert "Your score: 50 out of 100" in table.send(table.ben, "offer", 1, (1, 1)).text
    table.send(table.ada, "share")
    table.send(table.ben, "share")
    assert table.depends_on_ben() == [False, False]

    assert "You have a deal" in table.send(table.ada, "accept", 2).text
    assert KIND.deal(table.case) == [("Pay", "Middle"), ("Leave", "Usual")]
    table.send(table.ada, "share")
    assert table.depends_on_ben() == [False, False]
    table.send(table.ben, "share")
    assert table.depends_on_ben() == [True, True]
    # Only high pay with short leave, at 70 each, is better for both than 50 each.
    assert KIND.export(table.case)["integrativeness"] == pytest.approx(8 / 9)
    assert "88.8" in table.page(table.ada)
    assert "Offer 1" not in table.page(table.ada)
    organiser = signed_in(make_member(table.case.organisation))
    assert "0.889" in organiser.get(overview_of(table.case)).text
    table.send(table.ben, "hide")
    assert "0.889" not in organiser.get(overview_of(table.case)).text
    assert table.depends_on_ben() == [False, False]

    KIND.erase(table.ben)
    assert (table.bargain.offers, table.bargain.offers_made) == ([], 2)
    assert KIND.deal(table.case)[0] == ("Pay", "Middle")


def test_repeats_are_harmless_and_old_pages_and_wrong_turns_change_nothing():
    table = Table()
    assert "no offer to accept" in table.send(table.ada, "accept").text
    assert "not your turn" in table.send(table.ben, "offer", 0, (0, 0)).text
    assert table.send(table.ada, "offer", 0, (3, 0)).status_code == 422
    for _click in range(2):
        assert "notice--error" not in table.send(table.ada, "offer", 0, (2, 2)).text
    assert "not your turn" in table.send(table.ada, "accept", 1).text
    table.send(table.ben, "offer", 1, (0, 0))
    table.send(table.ada, "offer", 2, (2, 1))
    assert "out of date" in table.send(table.ben, "accept", 1).text
    assert (table.bargain.offers, table.bargain.deal) == ([[2, 2], [0, 0], [2, 1]], None)
    for _click in range(2):
        assert "notice--error" not in table.send(table.ben, "offer", 3, (2, 1)).text
    assert "agreed already" in table.send(table.ada, "leave").text
    assert (table.bargain.deal, table.bargain.left_by) == ([2, 1], None)


def test_at_the_deadline_nobody_can_offer_and_a_withdrawn_offer_cannot_be_accepted():
    table = Table(deadline=2)
    table.send(table.ada, "offer", 0, (2, 2))
    table.send(table.ben, "offer", 1, (0, 0))
    assert "No offers are left" in table.send(table.ada, "offer", 2, (1, 1)).text
    table.send(table.ben, "leave")
    assert "Ben walked away" in table.send(table.ada, "accept", 2).text
    assert table.bargain.deal is None


def test_an_offer_below_ones_own_least_is_sent_only_after_a_warning():
    table = Table(worker=prefer([70, 30], *WORKER.curves, reservation="3/5"))
    warned = table.send(table.ada, "offer", 0, (1, 1))
    assert "Not sent yet" in warned.text
    assert table.bargain.offers == []
    table.send(table.ada, "offer", 0, (1, 1), warned_of=warned.context["warned_of"])
    assert table.bargain.offers == [[1, 1]]


@pytest.mark.parametrize("opener", [0, 1])
def test_an_agent_answers_at_once_and_the_frontier_follows_the_end(opener, monkeypatch):
    monkeypatch.setattr(bargaining.SystemRandom, "choice", lambda _, parties: parties[opener])
    table = Table(agent="boulware", deadline=10)
    assert table.bargain.offers == [[0, 0]][:opener]
    assert "best deals" not in table.send(table.ada, "offer", opener, (2, 2)).text
    assert table.bargain.offers_made == opener + 2
    page = table.send(table.ada, "accept", opener + 2).text
    assert "best deals" in page
    assert "Offer 1" in page
    assert KIND.export(table.case) == {"offers_made": opener + 2}
    table.send(table.ada, "share")
    assert KIND.export(table.case)["offers"][opener]["by"] == "Ada"
