import hashlib
from datetime import timedelta

import pytest
from django.utils import timezone

from elections.actions.phases import keep_dates
from elections.models import Phase, Result
from elections.queries import profile_of
from foundation.jobs.models import Job
from foundation.messages import InputError
from tests.elections.factories import Vote, ballots_as_stored

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]


def phase_after_a_tick(vote, **minutes):
    vote.set(**{name: timezone.now() + timedelta(minutes=m) for name, m in minutes.items()})
    keep_dates()
    return vote.set().election.phase


def test_a_vote_opens_closes_and_is_counted_by_its_dates(vote):
    assert phase_after_a_tick(vote, opens_at=1, closes_at=2) == Phase.DRAFT
    assert phase_after_a_tick(vote, opens_at=-1) == Phase.OPEN
    assert phase_after_a_tick(vote.cast("Pool"), closes_at=1) == Phase.OPEN
    assert phase_after_a_tick(vote, closes_at=-1) == Phase.CLOSED
    assert Result.objects.get(official=True).count.winners == ("Pool",)


def test_a_draft_that_is_not_ready_on_its_date_says_so_and_waits_for_its_organiser():
    vote = Vote(codes=0)
    assert phase_after_a_tick(vote, opens_at=-1) == Phase.DRAFT
    assert vote.election.opens_at is None
    assert "did not open on its date" in vote.staff().get(vote.manage("checklist")).text


@pytest.mark.parametrize(
    ("draft", "message"),
    [
        ({"options": {"Pool": 1}}, "at least two"),
        ({"codes": 0}, "Make codes"),
        ({"seats": 5}, "more seats"),
        ({"min_choices": 5}, "more options than"),
        ({"budget": 59}, "“Pool” costs more"),
        ({"min_choices": 4, "kind": "knapsack"}, "Nobody could"),
    ],
)
def test_a_vote_that_could_not_work_does_not_open(draft, message):
    with pytest.raises(InputError, match=message):
        Vote(**draft).open()


def test_a_link_only_asks_and_a_second_click_is_harmless(vote):
    staff = vote.staff()
    for step, phase in [("open", Phase.OPEN), ("close", Phase.CLOSED), ("publish", "published")]:
        assert staff.get(vote.manage(step)).status_code == 200
        assert vote.set().election.phase != phase
        staff.post(vote.manage(step))
        seed = vote.set().election.seed
        assert "notice--error" not in staff.post(vote.manage(step), follow=True).text
        assert (vote.set().election.phase, vote.election.seed) == (phase, seed)
    assert Job.objects.filter(function__endswith="count_election").count() == 1


def test_a_closed_vote_cannot_be_opened_again(vote):
    with pytest.raises(InputError, match="already been opened"):
        vote.open().close().open()


def test_the_seed_is_sealed_at_opening_and_shown_with_the_result(vote, client):
    seed = vote.open().election.seed
    page = client.get(vote.url("vote")).text
    assert hashlib.sha256(seed.encode()).hexdigest() in page
    assert seed not in page
    assert seed in client.get(vote.close().publish().url("results")).text
    assert Result.objects.get(official=True).count.method.ties.seed == seed
    assert Vote().open().election.seed != seed


def test_organisers_get_totals_from_closing_and_the_public_from_publishing(vote, client):
    def sees_totals():
        pages = (vote.staff(), vote.manage("private_results")), (client, vote.url("results"))
        return tuple("3 votes" in who.get(url, follow=True).text for who, url in pages)

    vote.open().cast("Pool", "Pool", "Pool")
    with pytest.raises(InputError, match="before the vote closes"):
        profile_of(vote.contest)
    assert sees_totals() == (False, False)
    vote.close()
    assert sees_totals() == (True, False)
    vote.publish()
    assert sees_totals() == (True, True)


def test_closing_rewrites_the_ballots_in_another_order():
    vote = Vote(codes=20).open().cast(*["Pool"] * 10, *["Park"] * 10)
    arrived = ballots_as_stored()
    assert ["Pool" in marks for _, marks in arrived] == [True] * 10 + [False] * 10
    vote.close()
    assert ballots_as_stored() != arrived
    assert sorted(ballots_as_stored()) == sorted(arrived)
