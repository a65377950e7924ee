import hashlib
import json
from dataclasses import replace
from fractions import Fraction

import pytest
from django.db import connection
from django.test import Client

from elections.actions import counting, verifying
from elections.actions.interventions import withdraw_option
from elections.engine import counting as engine
from elections.engine.profile import Profile
from elections.engine.second_count import second_count
from elections.models import Ballot, Contest, Option, Verification
from foundation.access.audit import entries_about
from foundation.messages import InputError
from tests.elections.factories import Vote
from tests.elections.record.votes import BALLOTS, uploaded

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_exports")]


@pytest.fixture
def wrong_first_count(monkeypatch):
    right = engine.count

    def without_its_first_winner(*arguments):
        counted = right(*arguments)
        return replace(counted, steps=counted.steps[1:])

    monkeypatch.setattr(engine, "count", without_its_first_winner)


def refusal(vote):
    with pytest.raises(InputError, match="cannot be published"):
        vote.publish()
    return vote.staff().get(vote.manage("checklist")).text


def test_the_opening_document_is_public_with_its_digest_and_without_the_seed(vote):
    assert Client().get(vote.url("opening")).status_code == 404
    sealed = Client().get(vote.open().url("opening")).content
    assert hashlib.sha256(sealed).hexdigest() in Client().get(vote.url("vote")).text
    document, seed = json.loads(sealed), vote.election.seed.encode()
    assert document["seed_sha256"] == hashlib.sha256(seed).hexdigest()
    assert seed not in sealed
    assert [o["cost"] for o in document["contests"][0]["options"]] == ["60", "40", "30", "10"]


def test_a_right_count_is_confirmed_and_can_be_published(vote):
    vote.open().cast(*BALLOTS).close()
    assert "The two counts agree" in vote.staff().get(vote.manage("checklist")).text
    assert vote.publish().election.has_public_totals


@pytest.mark.parametrize("page", ["checklist", "private_results"])
def test_a_page_drawn_as_the_counts_agree_either_waits_or_offers_publishing(vote, page):
    staff, reads = vote.open().cast(*BALLOTS).close().staff(), 0

    def agree_after_some_reads(execute, sql, *rest):
        nonlocal reads
        if sql.startswith("SELECT") and "elections_verification" in sql:
            if reads == moment:
                Verification.objects.update(state=Verification.State.AGREES)
            reads += 1
        return execute(sql, *rest)

    waiting = Verification._meta.get_field("state").default
    for moment in range(6):  # noqa: B007
        Verification.objects.update(state=waiting)
        reads = 0
        with connection.execute_wrapper(agree_after_some_reads):
            text = staff.get(vote.manage(page)).text
        assert 0 < reads <= 6
        assert vote.manage("verifying") in text or vote.manage("publish") in text


def test_a_wrong_first_count_blocks_publishing_loudly(vote, wrong_first_count, caplog):
    vote.open().cast(*BALLOTS).close()
    for page in (refusal(vote), vote.staff().get(vote.manage("private_results")).text):
        assert "disagrees with the first" in page
        assert "In the second only: Pool" in page
        assert vote.manage("publish") not in page
    assert "PUBLISHING IS BLOCKED" in caplog.text
    assert entries_about(vote.election).filter(action="vote.second_count_disagrees").count() == 1


def test_running_the_second_count_again_is_no_override(vote, wrong_first_count):
    vote.open().cast(*BALLOTS).close().staff().post(vote.manage("verify_again"))
    with pytest.raises(InputError, match="still running"):
        vote.publish()
    verifying.verify_slowly(Verification.objects.get().pk)
    assert "disagrees" in refusal(vote)


def test_a_wrong_count_of_an_upload_blocks_it_too(wrong_first_count):
    with pytest.raises(InputError, match="disagrees"):
        uploaded()


def test_a_ballot_that_the_first_count_failed_to_read_is_noticed(vote, monkeypatch):
    def one_short(contest):
        return Profile.of([o.for_engine() for o in contest.options.all()], [["Pool"]] * 2)

    monkeypatch.setattr(counting, "profile_of", one_short)
    assert "counting again gives 3" in refusal(vote.open().cast("Pool", "Pool", "Pool").close())


@pytest.mark.parametrize(
    ("meddle", "cause"),
    [
        (lambda vote: Option.objects.filter(key="Pool").update(cost=59), "options[0].cost"),
        (lambda vote: Option.objects.filter(key="Pool").update(title="Spa"), "options[0].title"),
        (lambda vote: Contest.objects.update(budget=Fraction(101)), "method.budget"),
        (lambda vote: Contest.objects.update(rule="greedy"), "method.rule"),
        (lambda vote: Contest.objects.update(max_choices=2), "ballot.max_choices"),
        (lambda vote: Option.objects.filter(key="Pool").update(withdrawn=True), "public log"),
        (lambda vote: vote.set(seed="chosen later"), "seed of the lot"),
        (lambda vote: Ballot.objects.first().delete(), "Ballots in the box: 6"),
        (
            lambda vote: vote.election.ballots.create(tracker="0" * 64, marks=vote.marks("Park")),
            "Ballots in the box: 8",
        ),
    ],
)
def test_meddling_with_the_database_after_opening_blocks_publishing(vote, meddle, cause):
    meddle(vote.open().cast(*BALLOTS))
    assert cause in refusal(vote.close())


def test_a_ballot_changed_after_the_second_count_blocks_publishing(vote):
    vote.open().cast("Pool", "Pool").close()
    Ballot.objects.filter(pk=Ballot.objects.first().pk).update(marks=vote.marks("Park"))
    with pytest.raises(InputError, match="not the ones that were counted"):
        vote.publish()


def test_an_option_withdrawn_in_public_does_not_block_publishing(vote):
    vote.open().cast(*BALLOTS)
    withdraw_option(Option.objects.get(key="Pool"), vote.organiser, "The land was sold.")
    assert vote.close().publish().election.has_public_totals


@pytest.mark.parametrize("patience", [-1, 3600], ids=["no time left", "runs out of time"])
def test_a_slow_second_count_waits_aside_while_the_other_rules_are_counted(
    vote, monkeypatch, patience
):
    monkeypatch.setattr(verifying, "PATIENCE", patience)
    monkeypatch.setattr(verifying, "second_count", lambda *given: second_count(*given[:2], -1))
    vote.open().cast(*BALLOTS).close()
    assert vote.contest.results.count() == 3
    assert vote.staff().get(vote.manage("verifying")).json()["finished"] is False
    with pytest.raises(InputError, match="still running"):
        vote.publish()
    verifying.verify_slowly(Verification.objects.get().pk)
    assert vote.publish().election.has_public_totals


@pytest.mark.django_db(transaction=True)
def test_the_worker_takes_up_a_slow_second_count_by_itself(monkeypatch):
    monkeypatch.setattr(verifying, "PATIENCE", -1)
    vote = Vote().open().cast(*BALLOTS).close()
    verifying.start_slow_counts()
    verifying._aside.popitem()[1].join()
    assert vote.publish().election.has_public_totals


def test_a_second_count_that_does_not_finish_blocks_publishing(vote, monkeypatch, caplog):
    monkeypatch.setattr(verifying, "PATIENCE", -1)
    monkeypatch.setattr(verifying, "TIME_LIMIT", -1)
    vote.open().cast(*BALLOTS).close()
    verifying.verify_slowly(Verification.objects.get().pk)
    assert "did not finish" in refusal(vote)
    assert "PUBLISHING IS BLOCKED" in caplog.text
