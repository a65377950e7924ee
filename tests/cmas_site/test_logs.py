import asyncio
import errno
import io
import json
import logging
import threading

import pytest
from django.db import connection
from django.test import Client

from cmas_site import logs
from elections.models import Ballot
from elections.receipts import digits_of, new_receipt, tracker_of
from foundation.access.codes import new_code
from foundation.messages import InputError
from tests.elections.factories import Booth, Vote
from tests.prepared import ROOT, source_files

SECRET = "Pool and Park"  # It has no shape that a pattern could find.
own, library = logging.getLogger("elections.example"), logging.getLogger("library")


@pytest.fixture
def log():
    """What the site's real handler writes."""
    handler, text = logging.getHandlerByName("stderr"), io.StringIO()
    before = handler.setStream(text)
    yield text
    handler.setStream(before)


def entries(log):
    return [json.loads(line) for line in log.getvalue().splitlines()]


@pytest.mark.django_db
def test_a_ballot_that_the_database_refuses_is_logged_without_its_row(log, caplog):
    vote = Vote().open()
    booth = Booth(vote)
    booth.client.raise_request_exception = False
    with connection.cursor() as cursor:
        table = Ballot._meta.db_table
        if connection.vendor == "sqlite":  # It quotes no row by itself.
            refuse = "BEGIN SELECT RAISE(ABORT, 'Failing row contains Pool'); END"
            cursor.execute(f"CREATE TRIGGER refuse BEFORE INSERT ON {table} {refuse}")
        else:
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT refuse CHECK (false)")
    assert booth.send("Pool").status_code >= 500
    assert "Failing row contains" in caplog.text  # The control: an ordinary log has it.
    assert "Pool" in caplog.text
    assert "Pool" not in log.getvalue()
    (entry,) = entries(log)
    assert entry["route"] == "/votes/<slug:key>/ballot/"
    assert "IntegrityError" in entry["error"]
    assert "SQLITE_CONSTRAINT_TRIGGER" in entry["error"] or "23514, refuse" in entry["error"]
    assert "casting.py" in entry["traceback"]


def test_a_refused_request_names_neither_its_address_nor_its_host(log):
    Client(HTTP_HOST="private.example").get("/private/")
    assert [entry["message"] for entry in entries(log)] == ["Status 400 at an unmatched address"]
    assert "private" not in log.getvalue()


def test_no_message_is_kept_from_causes_contexts_groups_or_notes(log):
    try:
        try:
            int(SECRET)
        except ValueError as error:
            error.add_note(SECRET)
            raise ExceptionGroup(SECRET, [KeyError(SECRET)]) from error
    except ExceptionGroup:
        own.exception("It failed")
    assert SECRET not in log.getvalue()
    for part in ("ValueError", "KeyError", "ExceptionGroup", "int(SECRET)"):
        assert part in entries(log)[0]["traceback"]


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (OSError(errno.ENOSPC, "No space left", SECRET), "OSError: No space left"),
        (InputError("No option %(name)s.", name=SECRET), "InputError: No option %(name)s."),
        (UnicodeDecodeError("ascii", SECRET.encode(), 0, 1, SECRET), "UnicodeDecodeError"),
    ],
)
def test_an_error_given_as_an_argument_tells_only_its_kind(log, error, told):
    own.warning("Job %s: %s", 7, error)
    assert entries(log)[0]["message"].startswith("Job 7: ")
    assert entries(log)[0]["message"].endswith(told)


def test_a_library_gets_its_words_and_numbers_logged_but_not_its_values(log):
    library.error("Tried %d times with %r", 3, SECRET)
    library.error("With %(name)s", {"name": SECRET})
    misfit = logging.makeLogRecord({"name": "library", "msg": "Tried %d", "args": (SECRET,)})
    logging.getHandlerByName("stderr").handle(misfit)
    library.error(ValueError(SECRET))
    loop = asyncio.new_event_loop()
    loop.call_exception_handler({"message": "Never retrieved", "future": ValueError(SECRET)})
    loop.close()
    assert len(entries(log)) == 5
    assert entries(log)[0]["message"] == "Tried 3 times with '[withheld]'"
    assert SECRET not in log.getvalue()


def test_secrets_built_into_a_message_are_found_by_their_shape(log):
    code, receipt = new_code(), new_receipt()
    secrets = [code, code.replace("-", ""), receipt, digits_of(receipt), tracker_of(receipt)]
    for secret in [*secrets, "ann@example.org", "192.0.2.7"]:
        library.error(f"At /x/{secret}/ it failed")
    assert {entry["message"] for entry in entries(log)} == {"At /x/[withheld]/ it failed"}


def test_a_thread_that_crashes_is_logged_like_anything_else(log, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", threading.__excepthook__)
    monkeypatch.setattr(logging.config, "dictConfig", lambda settings: None)
    logs.configure({})
    thread = threading.Thread(target=int, args=[SECRET])
    thread.start()
    thread.join()
    assert entries(log)[0]["error"] == "ValueError"
    assert SECRET not in log.getvalue()


def test_every_package_is_known_as_our_own():
    packages = {file.relative_to(ROOT).parts[0] for file in source_files()}
    assert packages - {"benchmarks"} == logs.OWN_PACKAGES
