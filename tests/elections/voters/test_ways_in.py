import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from elections.actions.codes import make_codes, new_batch_secret
from elections.electorate.identity import PER_ADDRESS, PER_NUMBER
from elections.models import WaysIn
from elections.roll import find_voters
from elections.views.doors import NEW_BROWSERS
from foundation.access.codes import ALPHABET, new_code
from foundation.access.models import AttemptCount
from foundation.messages import InputError
from tests.elections.voters.town import Town, by_code, codes_in, is_ballot

pytestmark = pytest.mark.django_db

LIBRARY, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def choose(town, *ways, **more):
    return town.client.post(town.manage("ways_in"), dict.fromkeys(ways, "on") | more)


def test_ways_that_could_give_a_person_two_votes_are_refused_with_the_reason(vote):
    town = Town()
    assert "at least one" in choose(town).text
    assert "open poll cannot stand" in choose(town, "open_poll", "codes").text
    assert "not matched to a roll" in choose(town, "sign_in", "identity", match="anyone").text
    assert choose(town, "codes", "identity").status_code == 302
    town.enrol()
    assert "open poll cannot stand" in choose(town, "open_poll").text
    assert "not matched to a roll" in choose(town, "sign_in", match="anyone").text
    with pytest.raises(InputError, match="name nobody"):
        make_codes(town.election, town.organiser, new_batch_secret(), 1)
    assert "name nobody" in vote.staff().post(vote.manage("ways_in"), {"identity": "on"}).text


def test_a_roll_is_refused_beside_loose_codes_until_they_are_cancelled():
    town = Town()
    preview = town.preview()
    make_codes(town.election, town.organiser, new_batch_secret(), 1)
    town.client.post(preview.request["PATH_INFO"], {"store": ""})
    assert "name nobody" in town.preview().text
    assert town.names() == [""]
    town.client.post(town.batch_url(), {"revoke": ""})
    assert len(town.enrol().names()) == 4


def test_the_ways_in_are_frozen_at_opening_and_other_doors_are_shut():
    town = Town(identity=True).enrol().open()
    choose(town, "codes")
    assert WaysIn.of(town.election).chosen == ["codes", "identity"]
    assert Client().post(town.url("open_poll")).status_code == 404
    assert Client().get(town.url("sign_in")).status_code == 404


def test_two_ballots_open_by_two_ways_cast_one(smtp_server):
    town = Town(links=True, identity=True).enrol().open()
    town.mail()
    pages = [town.by_identity(), by_code(*codes_in(smtp_server.link(0)))]
    assert all(map(is_ballot, pages))
    for page in pages:
        town.finish(page)
    assert town.election.ballots.count() == 1


def test_a_flood_of_wrong_codes_is_refused_while_right_ones_from_there_get_in(vote):
    vote.open()
    statuses = [by_code(new_code(), LIBRARY).status_code for _guess in range(32)]
    assert statuses == [422] * 30 + [429] * 2
    assert all(is_ballot(by_code(code, LIBRARY)) for code in vote.codes)


def test_a_month_of_guessing_at_any_speed_of_the_server_is_hopeless():
    live_codes, guesses = 3_000_000, 1_000 * 30 * 86_400
    possible = len(ALPHABET) ** len(new_code().replace("-", ""))
    assert live_codes * guesses / possible < 1 / 5_000_000


@pytest.fixture
def register():
    return Town(identity=True).enrol().open()


def test_a_number_and_date_are_forgiven_their_spelling(register):
    assert is_ballot(register.by_identity(number=" 22708-036 28", month="March", year="58"))
    assert not AttemptCount.objects.exists()


def test_a_wrong_number_and_a_wrong_date_get_one_answer_and_one_lock(register):
    def answers(**wrong):
        pages = [register.by_identity(**wrong) for _try in range(PER_NUMBER.attempts + 1)]
        return [(page.status_code, page.context["form"].errors) for page in pages]

    wrong_date = answers(day="28")
    assert wrong_date == answers(number="999")
    assert [status for status, _errors in wrong_date] == [422] * 5 + [429]


def test_guessing_a_birth_date_from_many_addresses_locks_only_that_way_in(smtp_server):
    town = Town(links=True, identity=True).enrol().open()
    town.mail()
    assert is_ballot(town.by_identity())
    for day in range(1, 6):
        town.by_identity(f"192.0.2.{day}", day=str(day), number="0" * day + "2270803628")
    assert town.by_identity().status_code == 429
    assert is_ballot(by_code(*codes_in(smtp_server.link(0))))


def test_only_wrong_answers_use_up_a_shared_address(register):
    for _try in range(PER_ADDRESS.attempts + 5):
        register.by_identity(LIBRARY, number="1")
        assert is_ballot(register.by_identity(LIBRARY))
    for number in range(PER_ADDRESS.attempts - PER_NUMBER.attempts):
        register.by_identity(LIBRARY, number=str(100 + number))
    assert register.by_identity(LIBRARY).status_code == 429
    assert is_ballot(register.by_identity(ELSEWHERE))


def test_an_open_poll_says_so_everywhere_and_takes_one_ballot_a_browser():
    poll, browser = Town(codes=False, open_poll=True).open(), Client()
    pages = [browser.get(poll.url("vote")), browser.post(poll.url("open_poll"), follow=True)]
    poll.finish(pages[1])
    assert "already voted in this browser" in browser.post(poll.url("open_poll")).text
    poll.finish(Client().post(poll.url("open_poll"), follow=True))
    assert poll.election.ballots.count() == 2
    pages.append(browser.get(poll.close().publish().url("results")))
    assert ["This is an open poll" in page.text for page in pages] == [True] * 3


def test_an_open_poll_limits_new_browsers_and_keeps_no_order_of_arrival():
    poll, arrivals = Town(codes=False, open_poll=True).open(), []
    for _browser in range(NEW_BROWSERS.attempts):
        assert Client(REMOTE_ADDR=LIBRARY).post(poll.url("open_poll")).status_code == 302
        arrivals.append(poll.election.voters.exclude(pk__in=arrivals).get().pk)
    assert Client(REMOTE_ADDR=LIBRARY).post(poll.url("open_poll")).status_code == 429
    assert Client(REMOTE_ADDR=ELSEWHERE).post(poll.url("open_poll")).status_code == 302
    assert arrivals not in (sorted(arrivals), sorted(arrivals, reverse=True))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Reads SQLite's query plans")
def test_no_way_in_reads_the_whole_roll(register):
    with CaptureQueriesContext(connection) as queries:
        by_code(new_code())
        register.by_identity()
        list(find_voters(register.election, "zaneta@example.org"))
    lookups = [q["sql"] for q in queries if re.search(r'WHERE.*_hash" = ', q["sql"])]
    plans = [
        str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {q}").fetchall()) for q in lookups
    ]
    assert len(plans) == 3
    assert all("one_voter_per_" in plan and "SCAN elections_voter" not in plan for plan in plans)
