"""What the code relies on, on either database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

import pytest
from django.db import connection, transaction
from django.utils import timezone

from cmas_site.database_settings import database_settings
from foundation.database import Lock, side_by_side
from foundation.jobs import running, schedule
from foundation.jobs.models import Job
from foundation.live.models import Topic
from foundation.messages import InputError
from foundation.postgresql import locks
from tests.site_process import wait_for

really_committing = pytest.mark.django_db(transaction=True)


@contextmanager
def elsewhere(work):
    """On a connection of its own."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(run)


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid "
            "WHERE NOT granted AND datname = current_database()"
        )
        return bool(cursor.fetchall())


def test_values_come_back_unchanged(db):
    arguments = {"zebra": 1e20, "a": [1.0, None, "\0ż"], "bb": {"2": 0, "10": 2**70}}
    job = Job.objects.create(arguments=arguments, function="f" * 999, attempts=2**40)
    job.refresh_from_db()
    assert (repr(job.arguments), len(job.function), job.attempts) == (repr(arguments), 999, 2**40)


def test_json_can_be_searched(db):
    job = Job.objects.create(arguments={"vote": 7, "name": "Park"})
    Job.objects.create(arguments={"vote": 8})
    for search in (
        {"arguments__vote": 7},
        {"arguments__name": "Park"},
        {"arguments": job.arguments},
    ):
        assert Job.objects.get(**search) == job


def test_text_sorts_by_code_point_and_nulls_come_first(db):
    titles = ["b", "B", "a b", "ab", "Ż", "_", "10", "9"]
    for number, title in enumerate(titles):
        Job.objects.create(title=title, percent=number or None)
    assert [job.title for job in Job.objects.order_by("title")] == sorted(titles)
    percents = Job.objects.values_list("percent", flat=True)
    assert list(percents.order_by("percent")) == [None, *range(1, 8)]
    assert list(percents.order_by("-percent")) == [*range(7, 0, -1), None]


@really_committing
def test_a_read_and_its_write_are_not_torn_apart():
    def add_forty():
        for _ in range(40):
            with transaction.atomic():
                Topic.objects.update(stamp=Topic.objects.get().stamp + 1)

    Topic.objects.create(name="count", stamp=0)
    with elsewhere(add_forty) as one, elsewhere(add_forty) as other:
        one.result(), other.result()
    assert Topic.objects.get().stamp == 80


@pytest.mark.postgresql_only
@really_committing
@pytest.mark.parametrize(
    ("first", "second", "waits"),
    [
        (side_by_side, side_by_side, False),
        (side_by_side, nullcontext, False),
        (side_by_side, transaction.atomic, True),
        (transaction.atomic, side_by_side, True),
        (transaction.atomic, nullcontext, True),
    ],
)
def test_who_waits_for_whom(first, second, waits):
    begun = threading.Event()

    def write():
        begun.wait()
        with second():
            Topic.objects.create(name="other", stamp=0)

    with elsewhere(write) as writing, first():
        begun.set()
        wait_for(lambda: writing.done() or somebody_waits())
        assert writing.done() != waits
    assert Topic.objects.exists()


@pytest.mark.postgresql_only
@really_committing
def test_one_worker_keeps_the_clock_until_it_has_gone():
    def another_does():
        with elsewhere(schedule.keeps_the_clock) as asking:
            return asking.result()

    assert schedule.keeps_the_clock()
    assert schedule.keeps_the_clock()
    assert not another_does()
    connection.close()
    wait_for(another_does)


@pytest.mark.postgresql_only
@really_committing
def test_a_job_too_busy_for_a_heartbeat_stays_with_its_worker():
    silent = timezone.now() - 2 * running.ABANDONED_AFTER
    job = Job.objects.create(state="running", attempts=running.MAX_ATTEMPTS, heartbeat_at=silent)
    for is_alive in (True, False):
        with (
            locks.held_if_free(Lock.JOB, job.pk.int) if is_alive else nullcontext(),
            elsewhere(running.recover_abandoned) as recovering,
        ):
            recovering.result()
        assert Job.objects.get().failed != is_alive


@pytest.mark.parametrize(
    "url", ["mysql://me:secret@db/x", "postgres://me:secret#@db/x", "postgres://me:secret@db", "x"]
)
def test_a_bad_address_is_refused_without_its_password(url, tmp_path):
    with pytest.raises(InputError, match="DATABASE_URL must be like") as refusal:
        database_settings(url, tmp_path)
    assert "secret" not in str(refusal.value)
