from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from elections.actions import casting
from elections.models import Ballot, Voter
from elections.passes import Pass
from elections.receipts import new_receipt, tracker_of
from elections.roll import voter_with
from elections.turnout import turnout_of
from foundation.messages import InputError
from tests.elections.factories import Booth, Vote, boxes_on, receipt_on
from tests.elections.lifecycle.booths import SecondVisit

pytestmark = pytest.mark.django_db


def voted(vote, *names):
    booth = Booth(vote)
    return booth, receipt_on(booth.send(*names))


def box():
    return dict(Ballot.objects.values_list("tracker", "marks"))


def test_code_and_receipt_together_replace_a_ballot(vote):
    booth, old = voted(vote.open(), "Pool")
    before, again = turnout_of(vote.election), SecondVisit(vote, booth.code, old)
    assert boxes_on(again.page, "checked") == []  # A receipt does not show choices while voting.
    assert box() == {tracker_of(old): vote.marks("Pool")}
    new = receipt_on(again.send("Park"))
    assert new != old
    assert receipt_on(again.send("Bench")) == new
    assert box() == {tracker_of(new): vote.marks("Park")}
    assert turnout_of(vote.election) == before


def test_own_code_and_another_persons_receipt_replace_nothing(vote):
    (thief, _own), (_booth, stolen) = voted(vote.open(), "Pool"), voted(vote, "Park")
    before = box()
    assert SecondVisit(vote, thief.code, stolen).page.status_code == 422
    for code in (thief.code, vote.codes[0]):
        with pytest.raises(InputError):
            casting.cast_ballot(voter_with(code), new_receipt(), vote.marks("Café"), stolen)
    assert box() == before


def test_control_without_the_binding_a_stolen_receipt_would_do(vote, monkeypatch):
    monkeypatch.setattr(casting, "binding_of", lambda receipt, key: "the same for everyone")
    (thief, _own), (_booth, stolen) = voted(vote.open(), "Pool"), voted(vote, "Park")
    SecondVisit(vote, thief.code, stolen).send("Café")
    assert tracker_of(stolen) not in box()


def test_neither_code_nor_receipt_is_enough_alone(vote):
    booth, receipt = voted(vote.open(), "Pool")
    assert Client().post(vote.url("replace"), {"receipt": receipt}).url == vote.url("vote")
    booth.signed_pass = Pass(voter_with(booth.code), new_receipt()).sign()
    assert booth.send("Park").status_code == 409
    assert box() == {tracker_of(receipt): vote.marks("Pool")}


def test_a_stale_form_never_brings_an_old_ballot_back(vote):
    first, receipt = voted(vote.open(), "Pool")
    second, rival = (SecondVisit(vote, first.code, receipt) for _ in range(2))
    third = SecondVisit(vote, first.code, receipt_on(second.send("Park")))
    last = receipt_on(third.send("Bench"))
    for stale in (first, second, rival):
        page = stale.send("Café")
        assert (page.status_code, boxes_on(page)) == (409, [])
    assert box() == {tracker_of(last): vote.marks("Bench")}


def test_a_replacement_outside_the_limits_leaves_the_old_ballot(vote):
    booth, receipt = voted(vote.open(), "Pool")
    assert SecondVisit(vote, booth.code, receipt).send().status_code == 422
    assert box() == {tracker_of(receipt): vote.marks("Pool")}


def test_a_paper_voter_is_not_offered_a_replacement(vote, client):
    casting.use_up(voter_with(vote.open().codes[0]), on_paper=True)
    assert "paper ballot" in client.post("/vote/", {"code": vote.codes[0]}).text


def test_a_revoked_voter_neither_casts_nor_replaces(vote):
    booth, receipt = voted(vote.open(), "Pool")
    voters = {voter_with(booth.code): receipt, voter_with(vote.codes[0]): ""}
    Voter.objects.update(revoked=True)
    for voter, replaces in voters.items():
        with pytest.raises(InputError, match="cancelled"):
            casting.cast_ballot(voter, new_receipt(), vote.marks("Park"), replaces)


def test_an_organiser_can_rule_it_out_and_then_nothing_binds_a_ballot(vote, client):
    vote.staff().post(vote.manage("secrecy_choices"), {})
    booth, receipt = voted(vote.open(), "Pool")
    assert "already been used" in client.post("/vote/", {"code": booth.code}).text
    assert Ballot.objects.get().binding == ""
    with pytest.raises(InputError):
        casting.cast_ballot(voter_with(booth.code), new_receipt(), vote.marks("Park"), receipt)


def test_closing_ends_replacing_and_erases_the_binding(vote):
    booth, receipt = voted(vote.open(), "Pool")
    again = SecondVisit(vote, booth.code, receipt)
    assert Ballot.objects.get().binding
    vote.close()
    assert again.send("Park").status_code == 409
    assert list(Ballot.objects.values_list("binding", "marks")) == [("", vote.marks("Pool"))]


@pytest.mark.django_db(transaction=True)
def test_racing_replacements_leave_exactly_one_ballot():
    vote, old, barrier = Vote().open(), new_receipt(), Barrier(8)
    voter, marks = voter_with(vote.codes[0]), vote.marks("Pool")
    casting.cast_ballot(voter, old, marks)

    def replace(_):
        barrier.wait()
        try:
            with suppress(InputError):
                receipt = new_receipt()
                casting.cast_ballot(voter, receipt, marks, old)
                return tracker_of(receipt)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        told_yes = list(filter(None, pool.map(replace, range(8))))
    assert len(told_yes) == 1
    assert list(box()) == told_yes
