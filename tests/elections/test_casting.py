import gzip
import hashlib
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import product
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from elections.actions import casting
from elections.actions.help_desk import reissue
from elections.models import Ballot, Option, Phase
from elections.receipts import new_receipt
from elections.roll import voter_with
from elections.turnout import Turnout, turnout_of
from foundation.messages import InputError
from tests.elections.factories import Booth, Vote, boxes_on, hidden, receipt_on

pytestmark = pytest.mark.django_db


def test_a_ballot_is_stored_under_the_hash_of_its_receipt(vote):
    receipt = receipt_on(Booth(vote.open()).send("Pool", "Bench"))
    tracker = hashlib.sha256(receipt.replace("-", "").encode()).hexdigest()
    assert list(Ballot.objects.values("tracker", "election_id", "marks")) == [
        {"tracker": tracker, "election_id": vote.election.pk, "marks": vote.marks("Bench", "Pool")}
    ]


def test_stored_marks_do_not_keep_the_voters_own_order(vote):
    vote.open()
    for _ in range(5):
        Booth(vote).send("Pool", "Park", "Café", "Bench")
    orders = {tuple(ballot.marks[str(vote.contest.pk)]) for ballot in Ballot.objects.all()}
    assert orders == {("Bench", "Café", "Park", "Pool")}


def test_the_same_form_sent_twice_shows_the_same_receipt_and_changes_nothing(vote):
    booth = Booth(vote.open())
    first, second = booth.send("Pool"), booth.send("Park")
    assert receipt_on(first) == receipt_on(second)
    assert "had this ballot already" in second.text
    assert "had this ballot already" not in first.text
    assert Ballot.objects.get().marks == vote.marks("Pool")


def test_second_ballot_with_the_same_code_is_refused(vote, client):
    first = Booth(vote.open())
    second = Booth(vote, first.code)
    first.send("Pool")
    assert second.send("Park").status_code == 409
    assert "already voted" in client.post("/vote/", {"code": first.code}, follow=True).text
    assert Ballot.objects.count() == 1


def race(vote, racers=8):
    voter, marks, barrier = voter_with(vote.codes[0]), vote.marks("Pool"), Barrier(racers)

    def cast(_):
        barrier.wait()
        try:
            casting.cast_ballot(voter, new_receipt(), marks)
        except InputError:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(racers) as pool:
        list(pool.map(cast, range(racers)))
    return Ballot.objects.count()


@pytest.mark.django_db(transaction=True)
def test_racing_casts_of_one_code_give_one_ballot():
    assert race(Vote().open()) == 1


@pytest.mark.django_db(transaction=True)
def test_control_without_the_conditional_update_the_race_gives_more(monkeypatch):
    def check_then_set(voter):
        type(voter).objects.filter(pk=voter.pk).update(has_voted=True)
        return not voter.has_voted

    monkeypatch.setattr(casting, "use_up", check_then_set)
    assert race(Vote().open()) > 1


def test_voting_writes_only_the_flags_and_the_ballot_and_puts_no_secret_in_a_url(vote):
    vote.open()
    with CaptureQueriesContext(connection) as queries:
        booth = Booth(vote)
        done = booth.send("Pool")
    writes = [re.match(r'(INSERT INTO|UPDATE|DELETE FROM) "(\w+)"', q["sql"]) for q in queries]
    assert [w[2] for w in writes if w] == ["elections_voter", "elections_voter", "elections_ballot"]
    visited = [url for url, _ in booth.page.redirect_chain + done.redirect_chain]
    assert visited == [vote.url("ballot"), vote.url("receipt")]
    assert "sessionid" not in booth.client.cookies


def test_opening_a_link_changes_nothing(vote, client):
    client.get("/vote/", {"code": vote.open().codes[0]})
    assert turnout_of(vote.election) == Turnout(codes=12, cast=0, opened_not_cast=0)
    booth = Booth(vote)
    booth.client.get(vote.url("ballot"), {"do": "cast", f"choice-{vote.contest.pk}": "Pool"})
    assert not Ballot.objects.exists()


def test_turnout_counts_a_voter_who_opens_twice_once(vote):
    Booth(vote.open()).send("Pool")
    Booth(vote, Booth(vote).code)
    assert turnout_of(vote.election) == Turnout(codes=12, cast=1, opened_not_cast=1)


@pytest.mark.parametrize("how", ["button", "clock"])
def test_no_ballot_slips_in_after_closing(vote, how):
    booth, voter = Booth(vote.open()), voter_with(vote.codes[0])
    if how == "button":
        vote.close()
    else:
        vote.set(closes_at=timezone.now() - timedelta(seconds=1))
    assert booth.send("Pool").status_code == 409
    with pytest.raises(InputError, match="not open"):  # Read while the vote was still open.
        casting.cast_ballot(voter, new_receipt(), vote.marks("Pool"))
    assert turnout_of(vote.election).cast == Ballot.objects.count() == 0


def test_a_cast_and_the_pages_agree_on_when_a_vote_takes_ballots(vote):
    vote.open()
    day, marks = timedelta(days=1), vote.marks("Pool")
    for phase, left in product(Phase, (None, day, -day)):
        voter = voter_with(vote.codes[0])
        vote.set(phase=phase, closes_at=left and timezone.now() + left)
        try:
            assert casting.cast_ballot(voter, new_receipt(), marks)
            vote.codes.pop(0)
        except InputError:
            assert not vote.election.takes_ballots
        else:
            assert vote.election.takes_ballots
        vote.set(phase=Phase.OPEN, closes_at=None)
    assert turnout_of(vote.election).cast == Ballot.objects.count() == 2


def test_a_pass_works_only_unaltered_and_for_its_own_vote(vote):
    booth, other = Booth(vote.open()), Booth(Vote().open())
    for signed in (other.signed_pass, booth.signed_pass + "x", ""):
        assert "not cast" in booth.send("Pool", **{"pass": signed}).text
    assert not Ballot.objects.exists()


@pytest.mark.parametrize(
    ("limits", "refused", "message", "accepted"),
    [
        ({}, [], "at least 1", ["Pool"]),
        ({"min_choices": 2}, ["Pool"], "at least 2", ["Pool", "Park"]),
        ({"max_choices": 1}, ["Park", "Pool"], "the most is 1", ["Pool"]),
        ({"kind": "knapsack"}, ["Bench", "Park", "Pool"], "€10 over", ["Pool", "Park"]),
    ],
)
def test_a_ballot_outside_the_limits_comes_back_with_its_ticks(limits, refused, message, accepted):
    booth = Booth(Vote(**limits).open())
    page = booth.send(*refused)
    assert (page.status_code, sorted(boxes_on(page, "checked"))) == (422, refused)
    assert message in page.text
    assert not Ballot.objects.exists()
    assert receipt_on(booth.send(*accepted))


def test_an_unknown_option_is_refused(vote):
    assert Booth(vote.open()).send("Pool", "Moon").status_code == 422


def test_searching_hides_options_but_keeps_their_ticks(vote):
    page = Booth(vote.open()).send("Pool", do="search", words="CAFE")
    assert boxes_on(page, "checked") == ["Pool"]
    assert len(re.findall("<div class=.option.[^>]* hidden>", page.text)) == 3
    assert not Ballot.objects.exists()


def test_each_voter_has_their_own_order_and_keeps_it():
    vote = Vote(options={f"p{n}": 1 for n in range(30)}).open()
    one, other = Booth(vote), Booth(vote)
    order = boxes_on(one.page)
    assert order == boxes_on(one.client.get(vote.url("ballot")))
    assert order == boxes_on(Booth(vote, one.code).page)
    assert order != boxes_on(other.page)
    assert sorted(order) == sorted(boxes_on(other.page))


def test_a_finished_ballot_cannot_be_brought_back_at_a_shared_computer(vote):
    booth = Booth(vote.open())
    assert "no-store" in booth.page["Cache-Control"]
    assert "Pool" not in booth.send("Pool").text
    assert boxes_on(booth.client.get(vote.url("ballot"))) == []
    assert boxes_on(booth.send("Pool", do="search")) == []
    booth.client.post(vote.url("leave"))
    assert "no receipt to show" in booth.client.get(vote.url("receipt")).text


def test_a_form_left_in_the_history_cannot_be_sent_after_leaving(vote):
    booth = Booth(vote.open())
    booth.client.handler.enforce_csrf_checks = True
    token = {"csrfmiddlewaretoken": hidden(booth.page, "csrfmiddlewaretoken")}
    assert boxes_on(booth.send("Pool", do="search", **token), "checked") == ["Pool"]
    booth.client.post(vote.url("leave"), token)
    assert booth.send("Pool", do="search", **token).status_code == 403


def test_a_receipt_can_be_saved_and_checked(vote, client):
    booth = Booth(vote.open())
    receipt = receipt_on(booth.send("Pool"))
    assert receipt in booth.client.get(vote.url("receipt") + "?download").text
    typed = {"receipt": receipt.replace("-", " ")}
    assert "Your ballot is in the box" in client.post(vote.url("check"), typed).text
    assert "No ballot has" in client.post(vote.url("check"), {"receipt": new_receipt()}).text
    assert "No ballot has" in client.post(Vote().open().url("check"), typed).text


def test_wrong_codes_are_throttled_but_never_keep_out_a_right_one(vote, client):
    statuses = [client.post("/vote/", {"code": "WRONG"}).status_code for _ in range(32)]
    assert (statuses[0], statuses[-1]) == (422, 429)
    typed = vote.open().codes[0].lower().replace("-", " ")
    assert client.post("/vote/", {"code": typed}).url == vote.url("ballot")


def test_a_right_code_before_opening_is_told_when_to_come_back(vote, client):
    vote.set(opens_at="2999-07-01T10:00Z")
    assert "1 July 2999 at " in client.post("/vote/", {"code": vote.codes[0]}).text


def test_a_ballot_of_160_options_is_light_and_takes_few_queries(django_assert_max_num_queries):
    vote, random = Vote(options={f"Project {n}": 1 for n in range(160)}), Random(1)
    words = ["".join(random.choices("abcdefghiklmnoprstu", k=7)) for _ in range(3000)]
    for option in Option.objects.all():
        option.description = " ".join(random.choices(words, k=80))
        option.save()
    booth = Booth(vote.open())
    with django_assert_max_num_queries(7):
        page = booth.client.get(vote.url("ballot"), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(page.content).count(b"data-option") == 160
    assert len(page.content) < 80_000  # The rest of 100 kB is for styles and the script.


def test_a_code_reissued_while_its_ballot_is_on_the_way_casts_nothing(vote):
    thief = voter_with(vote.open().codes[0])
    new_code, _is_new = reissue(voter_with(vote.codes[0]), vote.organiser, "secret", thief.issue)
    with pytest.raises(InputError, match="cancelled"):
        casting.cast_ballot(thief, new_receipt(), vote.marks("Pool"))
    assert casting.cast_ballot(voter_with(new_code), new_receipt(), vote.marks("Park"))
