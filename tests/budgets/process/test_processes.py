from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest
from django.urls import reverse
from django.utils import timezone

from budgets.forms.processes import ProcessForm
from budgets.models import Act, Phase, Process
from foundation.access import audit
from tests.budgets.factories import make_process, make_proposal, move_to, staff_client
from tests.elections.factories import Vote

pytestmark = pytest.mark.django_db
FORM = {
    "title": "Budżet 2030",
    "currency": "EUR",
    "timezone": "Europe/Warsaw",
    "supports_needed": 15,
    "appeal_days": 7,
    "highest_cost": "2500.50",
    "categories": "Parks\r\n\r\n parks \r\nRoads & <paths>",
    "proposals_open_at": "2030-03-01T09:00",
    "proposals_close_at": "2030-04-30T18:00",
}


def test_an_organiser_sets_up_a_year_and_then_shows_it(client):
    other = make_process(is_public=False)
    staff = staff_client(other)
    for _ in range(2):
        staff.post(reverse("budgets:new_process", args=[other.organisation.slug]), FORM)
    process = Process.objects.exclude(pk=other.pk).get()
    assert process.proposals_open_at == datetime(2030, 3, 1, 8, tzinfo=UTC)
    assert process.proposals_close_at == datetime(2030, 4, 30, 16, tzinfo=UTC)
    assert process.highest_cost == Fraction(5001, 2)
    assert client.get(process.url("process")).status_code == 404
    assert staff_client(make_process()).get(process.url("process")).status_code == 404
    assert process.title not in client.get("/").text
    assert "Only staff can see" in staff.get(process.url("process")).text

    staff.post(process.url("show_process"))
    assert process.title in client.get("/").text
    page = client.get(process.url("process")).text
    assert "30 April 2030 at 18:00 (Warsaw time, UTC+2)" in page
    for words in "€2,500.50", "15 supporters", "7 days", "Parks, Roads &amp; &lt;paths&gt;.":
        assert words in page


def test_the_clock_and_the_vote_decide_what_can_be_done_today(client):
    vote = Vote()
    process = make_process(vote.organisation, election=vote.election)

    def check(phase, acts, words):
        fresh = Process.objects.get(pk=process.pk)
        assert fresh.phase is phase
        assert {act for act in Act if fresh.allows(act)} == acts
        page = client.get(process.url("process")).text
        assert words in page
        assert 'href=""' not in page

    early = {Act.WITHDRAW, Act.APPEAL, Act.REVIEW}
    for phase, acts, words in [
        (Phase.ANNOUNCED, early, "You can send it from"),
        (Phase.SUPPORTING, early | {Act.SUPPORT}, "Support a proposal"),
        (Phase.REVIEWING, early, "you can appeal from its page"),
        (Phase.PROPOSING, set(Act), "Propose a project</a>"),
    ]:
        move_to(process, phase)
        check(phase, acts, words)
    move_to(process, "reviewing")
    vote.open().cast("Pool")
    check(Phase.VOTING, set(), "Go to the vote")
    vote.set(closes_at=timezone.now() - timedelta(seconds=1))
    check(Phase.COUNTING, set(), "This vote has closed.")
    vote.close().publish()
    check(Phase.DELIVERING, set(), "See the result")
    vote.set(phase="annulled")
    check(Phase.ANNULLED, set(), "This vote was annulled")


def test_a_year_that_is_not_public_can_only_be_reviewed():
    process = make_process(is_public=False)
    assert [act for act in Act if process.allows(act)] == [Act.REVIEW]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"proposals_close_at": "2030-03-01T09:00"}, "proposals_close_at"),
        ({"proposals_close_at": "2030-03-31T02:30"}, "proposals_close_at"),
        ({"review_ends_at": "2030-04-01T09:00"}, "review_ends_at"),
        ({"proposals_open_at": ""}, "proposals_open_at"),
        ({"proposals_close_at": "", "support_closes_at": "2030-05-01T09:00"}, "proposals_close_at"),
        ({"budget": "2500"}, "highest_cost"),
        ({"categories": "x" * 101}, "categories"),
        ({"timezone": "Mars"}, "timezone"),
    ],
)
def test_rules_that_cannot_hold_are_refused(change, field):
    assert list(ProcessForm(FORM | change).errors) == [field]


def test_changes_are_logged_and_spoil_nothing():
    vote = Vote()
    process = make_process(vote.organisation)
    staff, address = staff_client(process), process.url("process_settings")
    assert staff.post(address, FORM | {"election": Vote().election.pk}).status_code == 422
    linked = FORM | {"election": vote.election.pk}
    assert "That vote is in EUR" in staff.post(address, linked | {"currency": "PLN"}).text
    staff.post(address, linked)
    staff.post(address, FORM | {"appeal_days": 9})
    assert "currency cannot change" in staff.post(address, FORM | {"currency": "PLN"}).text
    changed = Process.objects.get()
    assert (changed.slug, changed.election, changed.appeal_days) == (process.slug, vote.election, 9)
    latest = next(audit.lines(vote.organisation, audit.entries_about(process)))
    assert latest.what == "Changed “Budżet 2030”: appeal days 7 → 9."


def test_only_an_empty_hidden_year_can_be_deleted():
    public = make_process()
    used, empty = (make_process(public.organisation, is_public=False) for _ in range(2))
    make_proposal(used)
    staff = staff_client(public)
    for process in public, used, empty:
        staff.post(process.url("delete_process"))
    assert set(Process.objects.all()) == {public, used}
