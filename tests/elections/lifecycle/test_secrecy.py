"""What is stored, logged and shown while a vote is open."""

import logging
import re
from datetime import date
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from elections.actions.casting import cast_ballot, use_up
from elections.actions.interventions import annul_election, pause_election
from elections.models import Ballot
from elections.receipts import digits_of, new_receipt, tracker_of
from elections.roll import voter_with
from foundation.access.permissions import Role
from tests.elections.factories import Booth, Vote, ballots_as_stored, receipt_on
from tests.elections.lifecycle.booths import SecondVisit
from tests.elections.lifecycle.walking import addresses, with_jobs
from tests.foundation.access.factories import make_member
from tests.walker import Walker, undone

pytestmark = pytest.mark.django_db


def database():
    return {
        m._meta.db_table: list(m._base_manager.order_by("pk").values()) for m in apps.get_models()
    }


def changes(before, after):
    return {table for table in after if after[table] != before[table]}


def test_a_ballot_has_no_column_for_a_voter_address_time_or_number(vote):
    vote.open().cast("Pool")
    row = Ballot.objects.values().get()
    assert set(row) == {"tracker", "election_id", "marks", "binding"}
    assert not Ballot._meta.related_objects


@pytest.mark.parametrize("asks", [False, True])
def test_casting_changes_only_the_box_two_flags_and_any_head_counts(vote, asks):
    vote.set(asks_demographics=asks).open()
    before = database()
    Booth(vote).send("Pool", **{"about-age": "65-"})
    after = database()
    counts = {"elections_headcount"} if asks else set()
    assert changes(before, after) == {"elections_ballot", "elections_voter"} | counts
    pairs = zip(before["elections_voter"], after["elections_voter"], strict=True)
    assert [name for old, new in pairs for name in changes(old, new)] in (
        ["has_opened", "has_voted"],
        ["has_voted", "has_opened"],
    )
    for table in changes(before, after):
        assert not [v for row in after[table] for v in row.values() if isinstance(v, date)]


def test_replacing_changes_only_the_box(vote):
    booth = Booth(vote.set(asks_demographics=True).open())
    receipt, before = receipt_on(booth.send("Pool")), database()
    SecondVisit(vote, booth.code, receipt).send("Park")
    assert changes(before, database()) == {"elections_ballot"}


def test_no_table_log_or_address_holds_a_code_receipt_or_mark(vote, caplog):
    for logger in ("", "django", "django_tasks_db"):
        caplog.set_level(logging.INFO, logger)
    booth = Booth(vote.open())
    booth.client.force_login(vote.organiser)  # An organiser who votes has a session.
    pages = [booth.page, booth.send("Pool", "Moon"), booth.send("Pool")]
    again = SecondVisit(vote, booth.code, old := receipt_on(pages[-1]))
    pages += [again.page, again.send("Bench")]
    new = receipt_on(pages[-1])
    pages.append(booth.client.post(vote.url("check"), {"receipt": new}))
    session = str(dict(booth.client.session))
    vote.close()

    secrets = [booth.code, booth.code.replace("-", ""), old, new, digits_of(old), digits_of(new)]
    links = [link for p in pages for link in re.findall('(?:href|action|src)="([^"]*)"', p.text)]
    links += [url for page in pages for url, _status in getattr(page, "redirect_chain", [])]
    stored = database()
    assert tracker_of(new) in str(stored.pop("elections_ballot"))
    jobs = str([rows for table, rows in stored.items() if re.search("job|task|audit", table)])
    assert "count_election" in jobs
    assert caplog.text
    for secret in [*secrets, tracker_of(old), tracker_of(new)]:
        assert secret not in f"{stored}{links}{session}{caplog.text}"
    for mark in ("Pool", "Bench", "Moon"):
        assert mark not in f"{jobs}{links}{session}{caplog.text}"


@pytest.fixture
def tell_tale():
    """A vote whose ballots, and their sum, hold numbers that nothing else would print."""
    vote = Vote(kind="points", total_points=9000).set(asks_demographics=True).open()
    for points in (7331, 588):
        marks = {str(vote.contest.pk): {"Pool": points}}
        cast_ballot(voter_with(vote.codes.pop()), new_receipt(), marks)
    return vote


PRINTED = re.compile(rb"(?<![\w-])7,?(331|919)(?![\w-])")
READ = re.compile(r'SELECT.*"(elections_ballot"\."marks|elections_headcount"\."people)"')


def answer(client, method, address):
    """The status, and whether a tell-tale number is printed, or marks or head counts are read."""
    with undone() as statements, with_jobs():
        response = getattr(client, method)(address)
        body = response.getvalue()
    return response.status_code, bool(PRINTED.search(body)) or any(map(READ.match, statements))


def leaks(vote, visitors):
    """The addresses that tell. A lesser role skips those at which the owner found nothing."""
    found, empty, everywhere = set(), set(), list(addresses(vote.election))
    for role, method in visitors:
        client = Walker(role and make_member(vote.organisation, role))
        for name, address in everywhere:
            if method == "post" and name in ("elections:close", "access:sign_out"):
                continue
            if role and (method, address) in empty:
                continue
            status, tells = answer(client, method, address)
            if tells:
                found.add(name)
            if role == Role.OWNER and status == 404:
                empty.add((method, address))
    return found


STRONGEST = [(None, "get"), (None, "post"), (Role.OWNER, "get"), (Role.OWNER, "post")]


def test_no_address_gives_anybody_totals_while_voting_is_open(tell_tale):
    others = [(role, "get") for role in Role if role != Role.OWNER]
    assert leaks(tell_tale, STRONGEST + others) == set()


def test_nor_during_a_pause(tell_tale):
    pause_election(tell_tale.election, tell_tale.organiser, "A power cut.")
    assert leaks(tell_tale, STRONGEST) == set()


def test_nor_once_a_published_vote_is_annulled_though_the_walk_found_them_before(tell_tale):
    assert "elections:private_results" in leaks(tell_tale.close(), [(Role.OWNER, "get")])
    assert leaks(tell_tale, [(None, "get"), (Role.POLL_WORKER, "get")]) == set()
    assert "elections:results" in leaks(tell_tale.publish(), [(None, "get")])
    annul_election(tell_tale.election, tell_tale.organiser, "A court said so.")
    assert leaks(tell_tale, STRONGEST) == set()


@pytest.mark.parametrize("ending", ["annulled", "waiting for paper"])
def test_the_box_is_mixed_when_voting_ends_even_if_no_count_starts(ending):
    vote = Vote(codes=20).set(takes_paper=True).open().cast(*["Pool"] * 19)
    use_up(voter_with(vote.codes[0]), on_paper=True)
    arrived = ballots_as_stored()
    if ending == "annulled":
        annul_election(vote.election, vote.organiser, "A court said so.")
    else:
        assert vote.close().election.count_job is None
    assert ballots_as_stored() != arrived
    assert sorted(ballots_as_stored()) == sorted(arrived)


@pytest.mark.django_db(transaction=True)
@pytest.mark.sqlite_only
def test_after_closing_no_database_file_holds_a_binding_or_a_replaced_ballot():
    def on_disk():
        file = Path(connection.settings_dict["NAME"])
        return b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*"))

    vote = Vote().open()
    booth = Booth(vote)
    old = receipt_on(booth.send("Pool"))
    SecondVisit(vote, booth.code, old).send("Park")
    traces = [tracker_of(old).encode(), Ballot.objects.get().binding.encode()]
    assert all(trace in on_disk() for trace in traces)
    vote.close()
    assert not any(trace in on_disk() for trace in traces)
