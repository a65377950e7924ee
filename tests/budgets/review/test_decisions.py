from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from budgets.actions import appealing, reporting
from budgets.models import Support
from foundation.access import audit
from foundation.messages import InputError
from tests.budgets.factories import make_citizen, make_proposal
from tests.budgets.proposing.helpers import citizen_client


def test_authors_hear_of_each_step_once(desk, told):
    for _twice in range(2):
        desk.do("assign", [1], desk.user)
        desk.do("set_costs", {1: Fraction(55)})
        desk.do("admit", [1])
        desk.do("reject", [2], "Private land.")
    assert [news[:2] for news in told] == [
        *((1, step) for step in ("assigned", "costed", "admitted")),
        (2, "rejected"),
    ]
    assert told[-1][2].keys() == {"reason", "appeal_until"}
    assert audit.entries_about(desk.process).count() == 4
    assert "Private land." in Client().get(desk[2].get_absolute_url()).text


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"cost": None}, "needs a cost"),
        ({"cost": 61}, "nothing dearer than"),
        ({"support_count": 1}, "support from 2 or more"),
        ({"is_hidden": True}, "Hidden"),
        ({"standing": "withdrawn"}, "Withdrawn"),
        ({"standing": "appealed"}, "Under appeal"),
    ],
)
def test_one_that_breaks_the_rules_is_named_and_none_is_admitted(desk, fields, complaint):
    desk.process.highest_cost, desk.process.supports_needed = 60, 2
    desk.process.save()
    desk.process.proposals.update(support_count=2)
    desk.process.proposals.filter(number=2).update(**fields)
    with pytest.raises(InputError, match=f"{complaint}.*no. 2\\."):
        desk.do("admit", [1, 2, 3])
    assert "admitted" not in desk.standings()
    desk.do("admit", [1, 3])
    assert desk.standings().count("admitted") == 2


def test_a_rough_cost_stands_in_only_when_asked_and_only_for_a_missing_cost(desk):
    desk.process.proposals.update(rough_cost=7)
    desk.process.proposals.filter(number=2).update(cost=None)
    desk.do("admit", [1, 2], at_rough_cost=True)
    assert (desk[1].cost, desk[2].cost) == (60, 7)


def test_joining_counts_each_supporter_once(desk, told):
    people = [make_citizen(desk.process.organisation) for _ in range(12)]
    groups = [Random(seed).sample(people, 5) for seed in range(3)]
    for proposal, group in zip(desk.proposals, groups, strict=True):
        Support.objects.bulk_create(Support(proposal=proposal, citizen=one) for one in group)
    desk.process.proposals.filter(number__in=[1, 3]).update(imported_supports=10)
    desk.do("merge", [3], into=2)
    for _twice in range(2):
        assert desk.send("merge", "1 2", into=1).status_code == 302
    everyone = {one.pk for group in groups for one in group}
    assert sorted(Support.objects.values_list("citizen", flat=True)) == sorted(everyone)
    assert desk[1].support_count == len(everyone) + 10
    assert desk[3].merged_into == desk[2].merged_into == desk[1]
    assert [news[:2] for news in told][2:] == [(2, "merged"), (1, "absorbed")]
    assert desk[1].get_absolute_url() in Client().get(desk[3].get_absolute_url()).text
    with pytest.raises(InputError, match="already joined"):
        desk.do("merge", [1], into=2)


def test_an_author_appeals_once(desk, told):
    desk.do("reject", [1], "Private land.")
    address, author = desk.process.url("appeal", 1), citizen_client(desk[1].author)
    assert citizen_client(desk[2].author).post(address, {"text": "Mine"}).status_code == 422
    assert "The town bought it." in Client().post(address, {"text": "The town bought it."}).text
    assert desk[1].standing == "rejected"
    assert author.get(address).status_code == 200
    for _twice in range(2):
        assert author.post(address, {"text": "The town bought it."}).status_code == 302
    assert "bought" not in Client().get(desk[1].get_absolute_url()).text
    page = desk.process.url("review_one", 1)
    assert "bought" in desk.client.get(page).text
    desk.client.post(page, {"answer": "yes", "upheld": "no", "reason": "The sale fell through."})
    assert "only once" in author.post(address, {"text": "Please!"}).text
    assert told[-1] == (1, "appeal_refused", {"reason": "The sale fell through."})
    public = Client().get(desk[1].get_absolute_url()).text
    assert "fell through" in public
    assert "Private land." in public
    assert address not in public


def test_an_appeal_can_succeed_but_not_come_late(desk):
    desk.make_vote()
    desk.do("reject", [1, 2], "Private land.")
    desk.process.proposals.filter(number=2).update(decided_at=timezone.now() - timedelta(days=14))
    with pytest.raises(InputError, match="time to appeal is over"):
        appealing.appeal(desk[2], desk[2].author, "Late.")
    appealing.appeal(desk[1], desk[1].author, "It is public.")
    desk.do("answer_appeal", 1, "So it is.", upheld=True)
    assert desk.ballot() == {"Pool": 60}


def test_reports_wait_for_a_moderator(desk):
    address = desk.process.url("report_proposal", 1)
    for key in ("a" * 12, "a" * 12, "b" * 12):
        assert Client().post(address, {"form_key": key, "ground": "spam"}).status_code == 302
    assert "2 reports" in desk.client.get(desk.process.url("reports")).text
    first, second = desk[1].reports.all()
    desk.client.post(desk.process.url("moderate", 1), {"dismiss": first.pk})
    assert list(desk[1].reports.all()) == [second]
    assert not desk[1].is_hidden


def test_a_flood_of_reports_is_refused(desk):
    address = desk.process.url("report_proposal", 1)
    answers = [
        Client().post(address, {"form_key": f"{n:012}", "ground": "spam"}) for n in range(31)
    ]
    assert [answer.status_code for answer in answers[-2:]] == [302, 429]


def test_hidden_words_show_nowhere_but_to_staff_who_open_them(desk):
    process = desk.process
    rude = make_proposal(
        process, title="Zounds pool", text="Zounds", address="Zounds Lane", cost=Fraction(1)
    )
    desk.make_vote()
    desk.do("admit", [1, 4])
    desk.do("merge", [2], into=4)

    def showing():
        public = [process.url("proposals"), process.url("map"), process.url("proposal", 2)]
        staff = [process.url("review"), process.url("export_proposals", "csv")]
        pages = [*map(Client().get, [*public, rude.get_absolute_url()])]
        pages += map(desk.client.get, staff)
        return [b"Zounds" in page.getvalue() for page in pages] + ["Zounds pool" in desk.ballot()]

    before = showing()
    assert before.count(True) >= 6
    desk.client.post(process.url("moderate", 4), {"reason": "Swearing."})
    assert not any(showing())
    assert "Zounds" not in str(list(process.organisation.audit_entries.values()))
    assert "Zounds" in desk.client.get(process.url("moderate", 4)).text
    reporting.restore(rude, desk.user)
    assert showing() == before
