"""What PostgreSQL itself adds to a row: its transaction, its place, and its remains."""

from pathlib import Path

import pytest
from django.db import connection

from elections.actions import scrubbing
from elections.models import Ballot
from tests.elections.factories import Vote
from tests.site_process import wait_for

pytestmark = [pytest.mark.postgresql_only, pytest.mark.django_db(transaction=True)]


def ask(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def joined_to_a_voter():
    return len(ask("SELECT 1 FROM elections_ballot b JOIN elections_voter v ON v.xmin = b.xmin"))


def table_file():
    ((folder, name),) = ask(
        "SELECT current_setting('data_directory'), pg_relation_filepath('elections_ballot')"
    )
    return Path(folder, name)


def on_disk(traces):
    ask("CHECKPOINT")
    content = table_file().read_bytes()
    return sum(trace.encode() in content for trace in traces)


def test_closing_cuts_what_joined_each_ballot_to_its_voter():
    vote = Vote(codes=20).open().cast(*["Pool"] * 20)
    arrived = ask("SELECT tracker FROM elections_ballot ORDER BY ctid")
    bindings = list(Ballot.objects.values_list("binding", flat=True))
    assert (joined_to_a_voter(), on_disk(bindings)) == (20, 20)
    vote.close()
    assert joined_to_a_voter() == 0
    # Another test's transaction on this server keeps deleted rows, until the worker tries again.
    wait_for(lambda: on_disk(bindings) == 0 or scrubbing.scrub_the_boxes())
    mixed = ask("SELECT tracker FROM elections_ballot ORDER BY ctid")
    assert mixed != arrived
    assert sorted(mixed) == sorted(arrived)


def test_a_large_table_is_rewritten_once_nobody_is_voting(monkeypatch):
    monkeypatch.setattr(scrubbing, "LARGEST_WHILE_VOTING_BYTES", 0)
    vote = Vote().open().cast("Pool")
    other = Vote(vote.organisation).open()
    before = table_file()
    vote.close()
    assert table_file() == before
    other.set(phase="closed")
    scrubbing.scrub_the_boxes()
    assert table_file() != before
