import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from elections.models import Approval, Series
from elections.series import passes, personal_data
from elections.series.actions import members
from elections.series.passes import PASSES
from foundation.access.invitees import Invitee
from foundation.personal_data import HOLDINGS
from tests.elections.series.factories import Club
from tests.elections.series.test_rounds import SPLIT

pytestmark = pytest.mark.django_db


def rows(response):
    return list(csv.reader(response.getvalue().decode("utf-8-sig").splitlines()))


def test_forms_sent_twice_make_one_series_and_one_round():
    club = Club()
    office = club.office()
    form = {"key": "a" * 12, "title": "Films", "people": "Ada\nBen", "rule": "mes"}
    for _click in range(2):
        office.post(reverse("series:create", args=[club.organisation.slug]), form)
        office.post(club.staff_url("add_rounds"), {"after": 0, "options": "A\nB"})
    assert Series.objects.get(title="Films").members.count() == 2
    assert club.series.rounds.count() == 1


def test_bad_input_is_refused_with_its_cause():
    club = Club()
    office = club.office()
    for name, form, cause in [
        ("add_rounds", {"after": 0, "options": "Soup\n soup"}, "is there twice"),
        ("add_rounds", {"after": 0, "options": "Café\nCafe\u0301"}, "is there twice"),
        ("members", {"people": "Zoë\nZoe\u0308", "weight": 1}, "is there twice"),
        ("add_rounds", {"after": 0, "options": "Soup"}, "2 to 30 options"),
        ("add_rounds", {"after": 0, "options": "A\nB", "titles": "x\n" * 31}, "At most 30"),
        ("members", {"people": "Di\nADA", "weight": 1}, "ADA is a member already"),
        ("members", {"people": "\n".join(map(str, range(498))), "weight": 1}, "500 members"),
        ("open", {"closes_at": "2001-01-01T10:00"}, "has passed"),
        ("open", {"repeat_days": 7}, "To repeat"),
        ("open", {"opens_at": "2900-01-02T10:00", "closes_at": "2900-01-01T10:00"}, "after the"),
    ]:
        response = office.post(club.staff_url(name), form)
        assert (response.status_code, cause in response.text) == (422, True), cause
    assert (club.series.members.count(), club.series.rounds.count()) == (3, 0)


def test_a_page_left_open_does_not_answer_the_next_round():
    club = Club().open()
    ada, [round] = club.browser("Ada"), club.open_rounds
    form = {"rounds": round.pk, f"round-{round.pk}": club.option("Sushi").pk}
    assert "You have answered" in ada.post(club.url("home"), form, follow=True).text
    club.close().open()
    assert "it was not saved" in ada.post(club.url("home"), form, follow=True).text
    assert (club.winners, Approval.objects.count()) == (["Sushi"], 1)


@pytest.mark.parametrize("is_named", [False, True])
def test_names_go_with_approvals_only_where_members_were_told_so(is_named):
    club = Club(("Ada", "Benedict", "Cy"), is_named=is_named).open(count=3)
    ada, office = club.browser("Ada"), club.office()
    assert ("will see your name" in ada.get(club.url("home")).text) == is_named
    club.vote(Ada="Pizza", Benedict="Pizza", Cy="Sushi").close()
    for response in [
        ada.get(club.url("decisions")),
        ada.get(club.url("decision", 1)),
        ada.get(club.url("approvals_file")),
        office.get(club.staff_url("staff_decisions")),
        office.get(club.staff_url("staff_decision", 1)),
        office.get(club.staff_url("staff_approvals_file")),
    ]:
        assert (b"Benedict" in response.getvalue()) == is_named
    last = rows(ada.get(club.url("decisions_file")))[-2:]
    assert [row[3:] for row in last] == [
        ["Pizza", "2", "2", "0", "1"],
        ["Sushi", "1", "1", "1", "0"],
    ]


def test_why_not_gives_the_loads_worked_out_by_hand():
    club = Club()
    cy = club.browser("Cy")
    club.play(count=3, **SPLIT)
    # Two wins shared by two people leave each with 1, and a third would make it 1.5.
    text = cy.get(club.url("decision", 3), {"why-not": club.option("Pizza").pk}).text
    assert "load to 1.5" in text
    assert "had won least so far" in text
    assert "You won 1 of your 3 rounds" in cy.get(club.url("decisions")).text


def test_a_whole_invitation_can_be_pasted_as_the_code():
    club = Club()
    link = passes.invitation(club.member("Ada"))
    assert Client().post(club.url("join"), {"code": link}).url == club.url("home")


def test_an_organiser_cannot_read_a_members_answers_through_a_link():
    club = Club()
    ada = club.browser("Ada")
    club.play(**SPLIT).open().vote(Ada="Pizza")
    assert "You ticked" in ada.get(club.url("decision", 1)).text
    way_back = {"code": PASSES.way_back(club.member("Ada"))}
    assert way_back["code"] not in club.office().get(club.staff_url("members")).text
    assert Client().post(club.url("join"), way_back).status_code == 302
    assert club.browser("Ada").get(club.url("home")).url == club.url("join")

    members.reissue(club.member("Ada"), club.organiser)
    assert ada.get(club.url("home")).status_code == 302
    new = club.browser("Ada")
    assert "You ticked" not in new.get(club.url("decision", 1)).text
    assert "You won" not in new.get(club.url("decisions")).text
    assert new.get(club.url("own_copy")).json()["Your answers"] == []


def test_erasure_takes_the_name_and_leaves_the_turns():
    club = Club(is_named=True)
    ada = club.browser("Ada")
    club.play(count=2, **SPLIT)
    assert ada.get(club.url("own_copy")).json()["Your answers"][0]["Approved"] == ["Pizza"]
    [held] = HOLDINGS["series"].export(club.organisation, "ada@example.org")
    assert held["Name"] == "Ada"
    assert "Pizza" not in str(held)
    ada.post(club.url("erase"))
    HOLDINGS["series"].erase(club.organisation, "ben@example.org")
    approvals = rows(club.office().get(club.staff_url("staff_approvals_file")))
    assert {row[1] for row in approvals[1:]} == {"Former member 1", "Former member 2", "Cy"}
    assert club.winners == ["Pizza", "Pizza"]


def test_an_abandoned_series_ends_and_later_loses_its_names():
    club, now = Club(), timezone.now()
    assert personal_data.sweep(club.organisation, now + timedelta(days=1)) == 0
    Series.objects.update(touched_at=now - timedelta(days=401))
    assert personal_data.sweep(club.organisation, now) == 0
    assert personal_data.sweep(club.organisation, now + timedelta(days=1)) == 3
    assert not club.series.members.exclude(email="")


def test_each_invitation_is_emailed_once(smtp_server):
    club = Club(["Ada"])
    office = club.office()
    for _click in range(2):
        office.post(club.staff_url("invite"))
    assert len(smtp_server.messages) == 1
    assert smtp_server.link().endswith(PASSES.code(club.member("Ada")))


def test_pages_take_no_more_queries_as_a_series_grows():
    club = Club(is_named=True)
    ada, office = club.browser("Ada"), club.office()

    def queries():
        with CaptureQueriesContext(connection) as made:
            ada.get(club.url("decisions"))
            for name in ("overview", "members"):
                office.get(club.staff_url(name))
        return len(made)

    club.play(**SPLIT).open()
    before = queries()
    members.add_members(club.series, club.organiser, [Invitee("Di"), Invitee("Ed")])
    club.close().play(count=3, **SPLIT, Di="Pizza").open(count=3)
    assert queries() <= before
