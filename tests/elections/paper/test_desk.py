import re
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from elections.actions import casting, paper_desk
from elections.actions.interventions import pause_election
from elections.models import Ballot, Voter
from elections.paper import summary
from elections.paper.layout import Layout
from elections.receipts import new_receipt
from elections.roll import voter_with
from foundation.access.audit import entries_about
from foundation.access.permissions import Role
from tests.elections.factories import Booth, hidden
from tests.elections.paper.polling import Worker, city, race, strike, town
from tests.elections.voters.town import Town

pytestmark = pytest.mark.django_db


def test_a_voter_who_is_struck_off_cannot_vote_again_either_way(client):
    vote = town()
    worker, code = Worker(vote), vote.codes[0]
    signed = hidden(worker.find(code.lower()), "voter")
    assert "Hand over" in worker.post("paper_strike", voter=signed).text
    again = worker.post("paper_strike", voter=signed)
    assert (again.status_code, "already been struck off" in again.text) == (409, True)
    assert "paper" in client.post("/vote/", {"code": code}).context["form"].errors["code"][0]
    assert summary(vote.election).struck_off == 1


def test_an_online_form_that_was_already_open_is_refused_and_told_why():
    vote = town()
    booth = Booth(vote)
    Worker(vote).strike(booth.code)
    refused = booth.send("Pool")
    assert refused.status_code == 409
    assert "paper" in refused.context["reason"]
    assert not Ballot.objects.exists()


def test_someone_who_votes_online_after_being_found_gets_no_paper():
    vote = town()
    booth, worker = Booth(vote), Worker(vote)
    signed = hidden(worker.find(booth.code), "voter")
    booth.send("Pool")
    assert "already voted online" in worker.post("paper_strike", voter=signed).text
    assert 'name="voter"' not in worker.find(booth.code).text
    assert summary(vote.election).struck_off == 0


def votes_after_a_race():
    vote = town()
    layout, marks = Layout(vote.election), vote.marks("Pool")
    for code in vote.codes[:6]:
        race(
            partial(paper_desk.strike_off, layout, voter_with(code)),
            partial(casting.cast_ballot, voter_with(code), new_receipt(), marks),
        )
    return Ballot.objects.count() + summary(vote.election).struck_off


@pytest.mark.django_db(transaction=True)
def test_a_strike_off_racing_an_online_cast_gives_each_voter_one_vote():
    assert votes_after_a_race() == 6


@pytest.mark.django_db(transaction=True)
def test_control_without_the_conditional_update_they_vote_both_ways(monkeypatch):
    def check_then_set(voter, on_paper=False):
        flags = {"has_voted": True} | ({"on_paper": True} if on_paper else {})
        Voter.objects.filter(pk=voter.pk).update(**flags)
        return not voter.has_voted

    monkeypatch.setattr(casting, "use_up", check_then_set)
    monkeypatch.setattr(paper_desk, "use_up", check_then_set)
    assert votes_after_a_race() == 12


def test_striking_off_and_typing_write_no_audit_entry_or_session():
    vote = town()
    worker = Worker(vote).start()
    with CaptureQueriesContext(connection) as queries:
        worker.strike(vote.codes[0])
        worker.type("1")
    writes = [re.match(r'(INSERT INTO|UPDATE|DELETE FROM) "(\w+)"', q["sql"]) for q in queries]
    tables = [write[2] for write in writes if write]
    assert tables == ["elections_voter", "elections_paper", "elections_paperbatch"]


def test_a_search_in_the_address_finds_nobody():
    vote = town()
    page = Worker(vote).client.get(vote.manage("paper_desk"), {"who": vote.codes[0]})
    assert 'name="voter"' not in page.text


def test_only_a_voter_who_was_looked_up_here_and_not_since_reissued_is_struck_off():
    vote = town()
    other, worker = town(vote.organisation), Worker(vote)
    stale = hidden(worker.find(vote.codes[0]), "voter")
    vote.election.voters.update(issue=F("issue") + 1)
    foreign = hidden(Worker(other).find(other.codes[0]), "voter")
    for voter in (stale, foreign, voter_with(vote.codes[1]).pk, ""):
        assert worker.post("paper_strike", voter=voter).status_code == 409
    assert not Voter.objects.filter(has_voted=True).exists()


@pytest.mark.parametrize(
    ("rule", "home", "paper"),
    [
        ("home", "North", "One paper for North"),
        ("home", "West", "One paper marked “No district”"),
        ("any", "North", "the district that they choose"),
    ],
)
def test_the_desk_says_which_paper_to_hand_over(rule, home, paper):
    vote = city(rule=rule).open()
    vote.election.voters.update(district=home.upper())
    assert paper in Worker(vote).strike(vote.codes[0]).text


@pytest.mark.parametrize(
    ("change", "struck_off"),
    [
        (lambda vote: pause_election(vote.election, vote.organiser, "Power cut"), 1),
        (lambda vote: vote.close(), 0),
        (lambda vote: vote.set(closes_at=timezone.now() - timedelta(seconds=1)), 0),
        (lambda vote: vote.election.voters.update(revoked=True), 0),
    ],
    ids=["paused", "closed", "past its time", "revoked"],
)
def test_paper_is_handed_out_in_a_pause_but_not_after_closing_or_revoking(change, struck_off):
    vote = town()
    worker = Worker(vote)
    signed = hidden(worker.find(vote.codes[0]), "voter")
    change(vote)
    worker.post("paper_strike", voter=signed)
    assert summary(vote.election).struck_off == struck_off


def test_an_organiser_undoes_a_strike_off_with_a_reason_and_the_voter_can_vote():
    vote = town()
    code, organiser = vote.codes.pop(), Worker(vote, Role.ORGANISER)
    strike(vote, code)
    signed = hidden(organiser.find(code), "voter")
    assert Worker(vote).post("paper_undo", voter=signed, reason="Oops").status_code == 403
    assert organiser.undo(code, reason=" ").status_code == 422
    assert summary(vote.election).struck_off == 1
    organiser.undo(code)
    entry = entries_about(vote.election)[0]
    assert (entry.actor, entry.details["reason"]) == (organiser.user, "Wrong person")
    Booth(vote, code).send("Pool")
    assert Ballot.objects.count() == 1
    assert "not struck off" in organiser.post("paper_undo", voter=signed, reason="Again").text
    assert voter_with(code).has_voted


def test_an_undo_never_leaves_a_district_fewer_voters_than_papers():
    vote = city().open()
    north, south = vote.homes["North"][0], vote.homes["South"][0]
    strike(vote, north, south)
    organiser = Worker(vote, Role.ORGANISER).start("North")
    organiser.type("1")
    assert "more papers entered than voters" in organiser.undo(north).text
    organiser.undo(south)
    assert [voter_with(code).on_paper for code in (north, south)] == [True, False]


@pytest.mark.parametrize("typed", ["Żaneta Łęcka", "lecka zan", "022 708 03628"])
def test_the_desk_finds_a_voter_by_name_or_identity_number(typed):
    vote = Town(identity=True).enrol().set(takes_paper=True).open()
    assert "Hand over" in Worker(vote).strike(typed).text
    assert [voter.name for voter in Voter.objects.filter(on_paper=True)] == ["Żaneta Łęcka"]
