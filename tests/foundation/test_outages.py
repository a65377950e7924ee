"""The errors are the databases' own, wherever a test can bring one about."""

import asyncio
import errno
import re
import sqlite3
from concurrent.futures import Future
from contextlib import contextmanager
from datetime import timedelta
from html import unescape

import pytest
from django.db import Error, connection, transaction
from django.test import Client
from django.utils import timezone

from cmas_site import asgi, errors
from deliberation.live import frames
from elections.models import Ballot
from foundation.jobs import running
from foundation.jobs.actions import start_job
from foundation.jobs.models import Job
from foundation.live import threads
from foundation.live.models import Topic
from foundation.outages import is_outage
from tests.elections.factories import Booth, Vote, hidden, receipt_on
from tests.foundation.access.factories import make_organisation
from tests.foundation.jobs import examples
from tests.site_process import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


def break_down():
    """SQLite runs out of room, and PostgreSQL ends the session. Either drops the transaction."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
        cursor.execute("PRAGMA max_page_count=1")
        try:
            cursor.execute("INSERT INTO live_topic VALUES (hex(zeroblob(9000000)), 0)")
        finally:
            connection.connection.execute("PRAGMA max_page_count=4294967294")


@contextmanager
def breaking_at(words):
    def execute(carry_on, sql, *rest):
        if words in sql and not broken:
            broken.append(sql)
            break_down()
        return carry_on(sql, *rest)

    broken = []
    with connection.execute_wrapper(execute):
        yield
    connection.close()
    assert broken


def kept_by(page):
    main = page.text.partition("<main")[2].partition("</main>")[0]
    fields = {}
    for name, value in re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', main):
        fields.setdefault(name, []).append(unescape(value))
    return fields


@pytest.mark.parametrize(
    "sql", ["SELECT * FROM nowhere", "INSERT INTO live_topic VALUES (NULL, NULL)"]
)
def test_a_wrong_statement_is_no_outage(sql):
    with pytest.raises(Error) as caught, connection.cursor() as cursor:
        cursor.execute(sql)
    assert not is_outage(caught.value)


def test_a_busy_database_and_a_full_disk_are_outages_but_a_missing_file_is_not(tmp_path):
    first, second = (sqlite3.connect(tmp_path / "busy", timeout=0) for _ in range(2))
    first.execute("BEGIN IMMEDIATE")
    with pytest.raises(sqlite3.Error) as busy:
        second.execute("BEGIN IMMEDIATE")
    first.close()
    second.close()
    assert is_outage(busy.value)
    assert is_outage(OSError(errno.ENOSPC, "No space left on device"))
    assert not is_outage(OSError(errno.ENOENT, "No such file"))


def test_a_ballot_outlasts_an_outage_in_the_page_and_counts_once():
    vote = Vote().open()
    booth = Booth(vote)
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.cookies = booth.client.cookies
    form = {name: hidden(booth.page, name) for name in ("csrfmiddlewaretoken", "pass")}
    form |= {f"choice-{vote.contest.pk}": ["Pool"], "do": "cast", "note": '"><script>'}
    with breaking_at('INSERT INTO "elections_ballot"'):
        page = client.post(vote.url("ballot"), form)
    assert (page.status_code, page["Retry-After"]) == (503, "30")
    assert "no-store" in page["Cache-Control"]
    assert "<script>" not in page.text
    assert "Go to the home page" not in page.text  # Leaving would lose the ballot.
    assert not vote.election.voters.filter(has_voted=True).exists()
    receipts = {
        receipt_on(client.post(vote.url("ballot"), kept_by(page), follow=True)) for _ in range(2)
    }
    assert len(receipts) == 1
    assert list(Ballot.objects.get().marks[str(vote.contest.pk)]) == ["Pool"]


def test_the_page_keeps_no_password():
    client = Client(raise_request_exception=False)
    with breaking_at("SELECT"):
        page = client.post("/sign-in/", {"username": "a@example.org", "password": "open sesame"})
    assert "go back and send it again" in page.text
    assert "sesame" not in page.text


def test_a_page_that_was_only_asked_for_offers_another_try():
    with breaking_at("SELECT"):
        page = Client(raise_request_exception=False).get("/")
    assert page.status_code == 503
    assert ">Try again<" in page.text
    assert "Go to the home page" in page.text


def test_an_upload_with_no_room_to_wait_gets_the_page(monkeypatch):
    def no_room(_size):
        raise OSError(errno.ENOSPC, "No space left on device")

    async def send(event):
        sent.append(event)

    sent, headers = [], [(b"content-length", b"5")]
    monkeypatch.setattr(asgi, "SpooledTemporaryFile", no_room)
    scope = {"type": "http", "method": "POST", "path": "/", "headers": headers}
    asyncio.run(errors.with_outage_page(asgi.on_threads(None))(scope, None, send))
    assert sent[0]["status"] == 503
    assert b"go back and send it again" in sent[1]["body"]


def test_nothing_in_a_shared_commit_is_confirmed_once_it_has_broken():
    answers = [Future(), Future()]
    work = [lambda: Topic.objects.create(name="first", stamp=1), break_down]
    threads._unwritten.extend(zip(work, answers, strict=True))
    threads._write_waiting()
    assert not Topic.objects.exists()
    assert all(is_outage(answer.exception()) for answer in answers)


def test_a_job_that_fills_the_disk_says_so(monkeypatch):
    def fill(progress):
        raise OSError(errno.ENOSPC, "No space left on device")

    with transaction.atomic():
        start_job(make_organisation(), examples.crash, "Printing")
        monkeypatch.setattr(examples, "crash", fill)
    assert "the disk was full" in Job.objects.get().error


@pytest.mark.postgresql_only
def test_a_long_job_keeps_its_heartbeat_after_losing_the_database(monkeypatch):
    monkeypatch.setattr(running, "HEARTBEAT", timedelta(milliseconds=20))
    job = Job.objects.create(state=Job.State.RUNNING)
    beating = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with running._heartbeat(job), connection.cursor() as cursor:
        wait_for(Job.objects.exclude(heartbeat_at=None).exists, 5)
        cursor.execute(f"SELECT pg_terminate_backend(pid, 1000) {beating}")
        wait_for(Job.objects.filter(heartbeat_at__gt=timezone.now()).exists, 5)


def test_a_room_page_from_before_a_restore_is_loaded_again(settings):
    before = frames.Drawing({}, "{}").digests
    settings.RESTORE_ID = "0a1b2c"
    drawing = frames.Drawing({}, "{}")
    assert frames.Reader(9, before).catch_up([], drawing) == frames.LEAVE
    assert frames.Reader(9, drawing.digests).catch_up([], drawing) == ""
