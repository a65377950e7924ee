from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from elections.actions import interventions
from elections.actions.contests import add_contest
from elections.actions.phases import close_election, keep_dates
from elections.models import Ballot, Phase, PublicAct, Result
from elections.models.election import new_key
from foundation.access.models import AuditEntry
from foundation.messages import InputError
from tests.elections.factories import Booth, Vote, boxes_on, receipt_on

pytestmark = pytest.mark.django_db
SUMMER = datetime(2099, 10, 24, 16, tzinfo=UTC)  # 18:00 in Warsaw, where clocks go back next day.


def step_in(vote, name, **fields):
    data = {"reason": "A <power> cut.", "form_key": new_key()} | fields
    page = vote.staff().post(vote.manage(name), data, follow=True)
    vote.set()
    return page


def past():
    return timezone.now() - timedelta(minutes=1)


@pytest.mark.parametrize(
    ("name", "kind", "headline"),
    [
        ("pause", "paused", "Voting was paused."),
        ("resume", "resumed", "Voting started again."),
        ("extend", "extended", "The closing time moved from 24 October 2099"),
        ("close", "closed_early", "Voting was ended early."),
        ("annul", "annulled", "The vote was annulled."),
        ("withdraw", "option_withdrawn", "“Pool” was withdrawn"),
    ],
)
def test_each_act_needs_a_reason_happens_once_and_is_public(vote, client, name, kind, headline):
    vote.set(closes_at=SUMMER).open()
    if name == "resume":
        step_in(vote, "pause", reason="Earlier.")
    option = vote.contest.options.get(key="Pool").pk
    form = {"form_key": new_key(), "until": "2099-11-01T18:00", "sure": "on", "option": option}
    assert step_in(vote, name, **form, reason=" ").status_code == 422
    assert not PublicAct.objects.filter(kind=kind).exists()
    for _click in range(2):
        assert "notice--success" in step_in(vote, name, **form).text
    assert PublicAct.objects.get(kind=kind).reason == "A <power> cut."
    assert AuditEntry.objects.get(action=f"vote.{kind}").actor == vote.organiser
    public = client.get(vote.url("vote")).text
    assert headline in public
    assert "A &lt;power&gt; cut." in public


def test_the_log_is_on_the_result_too(vote, client):
    step_in(vote.open().cast("Pool"), "pause")
    step_in(vote, "resume")
    page = client.get(vote.close().publish().url("results")).text
    assert page.index("Voting was paused.") < page.index("Voting started again.")


def test_an_old_form_does_not_undo_a_later_act(vote):
    key = new_key()
    step_in(vote.open(), "pause", form_key=key)
    step_in(vote, "resume")
    step_in(vote, "pause", form_key=key)
    assert vote.election.takes_ballots
    step_in(vote, "pause")
    assert vote.election.is_paused


def test_a_voter_caught_by_a_pause_keeps_their_ticks_and_casts_afterwards(vote, client):
    booth = Booth(vote.open())
    step_in(vote, "pause")
    caught = booth.send("Pool", "Bench")
    assert (caught.status_code, sorted(boxes_on(caught, "checked"))) == (409, ["Bench", "Pool"])
    assert "Voting is paused, so this ballot is not cast yet" in caught.text
    assert "paused" in client.post("/vote/", {"code": vote.codes[0]}).text
    assert not Ballot.objects.exists()
    step_in(vote, "resume")
    assert receipt_on(booth.send("Pool", "Bench"))


def test_a_pause_does_not_show_the_ticks_of_someone_who_has_voted(vote):
    first = Booth(vote.open())
    second = Booth(vote, first.code)
    receipt = receipt_on(first.send("Pool"))
    step_in(vote, "pause")
    assert boxes_on(second.send("Park")) == boxes_on(first.send("Pool", do="search")) == []
    assert receipt_on(first.send("Pool")) == receipt


def test_a_paused_vote_outlives_its_date_and_needs_a_new_one_to_resume(vote):
    step_in(vote.open(), "pause")
    vote.set(closes_at=past())
    keep_dates()
    assert "Give more time first" in step_in(vote, "resume").text
    assert vote.election.is_paused
    step_in(vote, "extend", until="2099-10-24T18:00")
    assert vote.election.is_paused
    step_in(vote, "resume")
    assert (vote.election.takes_ballots, vote.election.closes_at) == (True, SUMMER)


@pytest.mark.parametrize(
    ("until", "expected"),
    [
        ("2099-10-25T18:00", SUMMER + timedelta(hours=25)),
        ("2099-10-25T02:30", SUMMER),  # Happens twice.
        ("2100-03-28T02:30", SUMMER),  # Does not happen.
        ("2099-10-24T17:59", SUMMER),
        ("soon", SUMMER),
    ],
)
def test_a_date_moves_only_later_and_by_the_votes_own_clocks(vote, until, expected):
    page = step_in(vote.set(closes_at=SUMMER).open(), "extend", until=until)
    assert vote.election.closes_at == expected
    assert page.status_code == (422 if expected == SUMMER else 200)


def test_a_late_extension_cannot_shorten_one_made_meanwhile(vote):
    stale = vote.set(closes_at=SUMMER).open().election
    interventions.extend_election(stale, vote.organiser, SUMMER + timedelta(days=9), "Flood.")
    with pytest.raises(InputError, match="later than the one set"):
        interventions.extend_election(stale, vote.organiser, SUMMER + timedelta(days=1), "Rain.")


def test_a_vote_with_no_date_cannot_be_given_one(vote):
    assert "no closing time" in step_in(vote.open(), "extend", until="2099-10-24T18:00").text
    assert vote.election.closes_at is None


@pytest.mark.parametrize("name", ["pause", "extend", "withdraw"])
@pytest.mark.parametrize("when", ["draft", "overdue", "closed"])
def test_nobody_steps_in_before_opening_or_after_the_closing_time(vote, name, when):
    if when != "draft":
        vote.open().set(closes_at=past())
    if when == "closed":
        keep_dates()
    page = step_in(vote, name, until="2099-10-24T18:00", option=vote.contest.options.first().pk)
    assert "notice--error" in page.text
    assert not PublicAct.objects.exists()


def test_closing_needs_a_reason_only_when_it_takes_time_from_voters():
    close_election(Vote().open().election, None)
    close_election(Vote().open().set(closes_at=past()).election, None)
    assert not PublicAct.objects.exists()
    with pytest.raises(InputError, match="Give a reason"):
        close_election(Vote().set(closes_at=SUMMER).open().election, None)


@pytest.mark.parametrize("steps", [[], ["close"], ["close", "publish"]])
def test_an_annulled_vote_is_over_for_good_and_keeps_its_ballots(vote, client, steps):
    booth = Booth(vote.open().cast("Pool"))
    for step in steps:
        getattr(vote, step)()
    step_in(vote, "annul", sure="on")
    assert booth.send("Park").status_code == 409
    for name in ("open", "resume", "close", "count", "publish"):
        assert "notice--error" in step_in(vote, name).text
    assert vote.election.phase == Phase.ANNULLED
    assert list(Ballot.objects.values_list("binding", flat=True)) == [""]
    page = client.get(vote.url("results"), follow=True).text
    assert "This vote was annulled" in page
    assert ("after it had closed" in page) == bool(steps)


def test_a_draft_cannot_be_annulled(vote):
    step_in(vote, "annul", sure="on")
    assert vote.election.is_editable


def test_a_withdrawn_option_cannot_win_and_other_choices_still_count(vote):
    booth = Booth(vote.open().cast("Pool Bench", "Pool"))
    step_in(vote, "withdraw", option=vote.contest.options.get(key="Pool").pk)
    assert boxes_on(booth.send("Pool", "Park"), "checked") == ["Park"]
    assert vote.close().publish().election.has_public_totals
    assert Result.objects.get(official=True).count.winners == ("Bench",)


def test_the_last_option_and_another_votes_option_cannot_be_withdrawn():
    vote, other = Vote(options={"Pool": 1, "Park": 1}).open(), Vote().open()
    assert step_in(vote, "withdraw", option=other.contest.options.first().pk).status_code == 422
    pages = [step_in(vote, "withdraw", option=o.pk) for o in vote.contest.options.all()]
    assert "This is the last option" in pages[1].text
    assert PublicAct.objects.count() == 1


def test_a_motions_answers_cannot_be_withdrawn(vote):
    motion = add_contest(vote.election, vote.organiser, title="New rules", kind="motion")
    vote.open()
    with pytest.raises(InputError, match="motion"):
        interventions.withdraw_option(motion.options.first(), vote.organiser, "We dislike it.")
