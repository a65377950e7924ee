"""Cases where two features meet, whose outcome is worked out by hand."""

from hashlib import sha256

import pytest

from elections.actions.contests import change_rules
from elections.actions.interventions import withdraw_option
from elections.engine.motions import Terms
from elections.engine.record.checking import check_record
from tests.elections.ballots.city import City, blank, send, ticks
from tests.elections.factories import Vote
from tests.elections.paper.polling import Worker, complete, strike
from tests.elections.record.votes import download, unzipped

pytestmark = pytest.mark.django_db


def recorded(contest):
    return check_record(unzipped(download(contest))).result


@pytest.mark.parametrize(
    ("rule", "candidates", "opens"),
    [("pav", 33, True), ("pav", 34, False), ("cc", 34, False), ("seq-pav", 34, True)],
)
def test_a_vote_does_not_open_if_its_count_might_never_finish(rule, candidates, opens):
    vote = Vote(options={f"No. {n}": 1 for n in range(candidates)}, seats=10, rule=rule)
    page = vote.staff().post(vote.manage("open"), follow=True)
    vote.election.refresh_from_db()
    assert (vote.election.is_running, "might never finish" not in page.text) == (opens, opens)


def test_a_tie_goes_by_the_published_seed_in_the_record_too():
    vote = Vote(options={"Ann": 1, "Bo": 1}, seats=1).open().cast("Ann", "Bo").close().publish()
    tickets = {sha256(f"{vote.election.seed}:{n}".encode()).hexdigest(): n for n in ("Ann", "Bo")}
    assert recorded(vote.contest)["winners"] == [tickets[min(tickets)]]


def test_a_vote_with_no_ballots_is_published_with_no_winner():
    vote = City().open().close().publish()
    assert [recorded(part)["winners"] for part in vote.election.contests.all()] == [[], [], []]


@pytest.mark.parametrize(("quorum", "outcome"), [(3, "carried"), (4, "no-quorum")])
def test_a_quorum_counts_paper_and_abstentions_but_no_blank_or_spoilt_paper(quorum, outcome):
    vote = City(districts={}).set(takes_paper=True)
    motion = vote.add_motion(terms=Terms(quorum=quorum).to_json())
    vote.open()
    send(vote, ticks(motion, "for") | blank(vote.contest))
    send(vote, ticks(motion, "blank") | ticks(vote.contest, "Pool"))
    strike(vote, *vote.codes[:4])
    worker = Worker(vote).start()
    for typed in ("5", "7", "1"):
        worker.type(typed)
    worker.type(do="spoilt")
    complete(vote.close())
    vote.publish()
    assert recorded(motion)["verdict"]["outcome"] == outcome


def test_withdrawing_a_rival_lets_the_other_win_though_earlier_papers_mark_it():
    vote = Vote().set(takes_paper=True)
    change_rules(vote.contest, vote.organiser, exclusive=[["Park", "Pool"]], rule="greedy")
    strike(vote.open(), *vote.codes[:2])
    pool = vote.contest.options.get(key="Pool").pk
    reason = {"reason": "No site", "form_key": "0" * 12}
    vote.staff().post(vote.manage("withdraw"), {"option": pool, **reason})
    worker = Worker(vote).start()
    worker.type("1")
    worker.type("1 2")
    complete(vote.close())
    assert recorded(vote.publish().contest)["winners"] == ["Park"]


def test_the_public_page_shows_a_withdrawal_at_once(vote, client):
    assert ">Withdrawn<" not in client.get(vote.open().url("vote")).text
    withdraw_option(vote.contest.options.first(), vote.organiser, "No site")
    assert ">Withdrawn<" in client.get(vote.url("vote")).text


def test_the_public_page_lists_options_whatever_their_case_or_accents(client):
    names = ["apple", "Éclair", "Fig"]
    vote = Vote(options=dict.fromkeys(reversed(names), 1)).open()
    assert sorted(names, key=client.get(vote.url("vote")).text.index) == names
