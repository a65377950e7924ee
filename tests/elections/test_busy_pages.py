"""What is kept between voters never shows: every page equals one drawn afresh."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.load.city import faults_in_the_box
from elections import blank_ballot, slots
from elections.actions.casting import cast_ballot
from elections.models import Ballot, Option
from elections.receipts import new_receipt
from elections.roll import voter_with
from foundation.access.models import Organisation
from tests.elections.ballots.city import City
from tests.elections.factories import Booth, Vote, boxes_on, hidden, receipt_on

pytestmark = pytest.mark.django_db


def plain(response):
    """Without the token's mask and the pass's time, which differ on every visit."""
    assert response.status_code == 200
    return re.sub(r'(middlewaretoken" value="|"pass" value="[^:]*)[^"]*', r"\1", response.text)


@pytest.fixture
def same_as_fresh(monkeypatch):
    def check(client, url, language="en-GB"):
        headers = {"accept-language": language}
        kept = client.get(url, headers=headers)
        with monkeypatch.context() as patch:
            patch.setattr(blank_ballot, "_kept", blank_ballot._kept.__wrapped__)
            for views in ("entering", "voting"):
                patch.setattr(f"elections.views.{views}.is_plain_visit", lambda request: False)
            assert plain(kept) == plain(client.get(url, headers=headers))
        return kept

    return check


@pytest.mark.parametrize("rule", ["home", "any"])
def test_each_voter_gets_their_own_ballot(same_as_fresh, rule):
    city = City(rule=rule, kind="points")
    city.add_motion()
    city.election.voters.filter(pk=voter_with(city.codes[0]).pk).update(district="South")
    city.open()
    for code, language in zip(city.codes, ["en-GB", "en-GB", "pl", "en-US"], strict=False):
        same_as_fresh(Booth(city, code).client, city.url("ballot"), language)


def test_a_change_made_by_another_process_is_on_the_next_ballot(vote, same_as_fresh, monkeypatch):
    booth, notes = Booth(vote.open()), {}
    monkeypatch.setattr(slots, "ballot_notes", [lambda election: notes])
    changes = [
        lambda: Option.objects.filter(key="Pool").update(withdrawn=True),
        lambda: notes.update({Option.objects.get(key="Park").pk: "<A note>"}),
        lambda: Organisation.objects.update(name="Renamed"),
        lambda: vote.set(closes_at=timezone.now() + timedelta(days=1)),
        lambda: vote.set(phase="paused"),
    ]
    pages = {plain(booth.page)}
    for change in changes:
        change()
        pages.add(plain(page := same_as_fresh(booth.client, vote.url("ballot"))))
    assert len(pages) == len(changes) + 1
    assert "&lt;A note&gt;" in page.text
    vote.set(phase="open")
    assert booth.send("Pool").status_code == 422


def test_marks_sent_back_to_one_voter_reach_no_other(vote):
    first = Booth(vote.open())
    assert boxes_on(first.send("Park", do="search", words="park"), "checked") == ["Park"]
    for page in (Booth(vote).page, Booth(vote).send(do="search")):
        assert boxes_on(page, "checked") == []
        assert not re.search("data-option[^>]* hidden", page.text)


def test_the_door_and_the_receipt_are_each_visitors_own(vote, same_as_fresh):
    vote.open()
    receipts = set()
    for language in ("en-GB", "en-GB", "de"):
        client = Client(enforce_csrf_checks=True)
        token = hidden(same_as_fresh(client, "/vote/", language), "csrfmiddlewaretoken")
        sent = {"code": vote.codes[-1], "csrfmiddlewaretoken": token}
        assert client.post("/vote/", sent).status_code == 302
        (booth := Booth(vote)).send("Pool")
        receipts.add(receipt_on(same_as_fresh(booth.client, vote.url("receipt"), language)))
    assert len(receipts) == 3
    assert "Sign out" in vote.staff().get("/vote/").text
    assert "Sign out" not in Client().get("/vote/").text


def test_a_long_ballot_is_compressed_with_padding_and_costs_no_more_queries():
    queries = []
    for size in (4, 200):
        vote = Vote(options={f"Project {n}": 1 for n in range(size)}, codes=1).open()
        booth = Booth(vote)
        with CaptureQueriesContext(connection) as made:
            page = booth.client.get(vote.url("ballot"), headers={"accept-encoding": "gzip"})
        queries.append(len(made))
    assert queries[0] == queries[1]
    assert gzip.decompress(page.content).count(b"data-option ") == 200
    assert int(page["Content-Length"]) == len(page.content)
    assert "Accept-Encoding" in page["Vary"]
    again = (booth.client.get(vote.url("ballot"), HTTP_ACCEPT_ENCODING="gzip") for _ in range(8))
    assert len({each.content.index(b"\0", 10) for each in again}) > 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("replacing", [False, True])
def test_one_form_sent_many_times_at_once_is_cast_once_and_never_refused(replacing):
    vote = Vote().set(asks_demographics=True).open()
    voter, old, receipt, barrier = voter_with(vote.codes[0]), "", new_receipt(), Barrier(4)
    if replacing:
        cast_ballot(voter, old := new_receipt(), vote.marks("Park"))
    marks = vote.marks("Pool")

    def send(_):
        barrier.wait()
        try:
            return cast_ballot(voter, receipt, marks, old)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4))) == [False, False, False, True]
    assert faults_in_the_box(vote.election, {receipt: ("Pool",)}) == []
    assert sum(vote.election.head_counts.values_list("people", flat=True)) == 2


def test_control_the_load_runs_check_notices_a_wrong_box(vote):
    cast = {receipt_on(Booth(vote.open()).send("Pool")): ("Park",), new_receipt(): ("Pool",)}
    Ballot.objects.create(tracker="stray", election=vote.election, marks={})
    assert faults_in_the_box(vote.election, cast) == [
        "1 ballots missing",
        "1 ballots without a receipt",
        "1 ballots with other choices",
        "1 voters marked for 2 ballots",
    ]
