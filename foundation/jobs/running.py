"""Run a job, and recover one whose worker has died."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db import Error, connection, transaction
from django.db.models import F, Q, QuerySet
from django.tasks import TaskResultStatus, task
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks_db.models import DBTaskResult

from foundation.database import Lock, sharing_turns
from foundation.jobs.models import Job
from foundation.jobs.queues import Queue
from foundation.messages import InputError, _
from foundation.outages import is_outage
from foundation.postgresql import locks

logger = logging.getLogger(__name__)

type Progress = Callable[[int, int], None]

HEARTBEAT = timedelta(seconds=3)
ABANDONED_AFTER = timedelta(seconds=20)
MAX_ATTEMPTS = 3

_CRASH = _("Something went wrong on our side. Tell the people who run this site.")
_OUTAGE = _(
    "This stopped because the database was away or the disk was full. Try again. "
    "If it stops again, tell the people who run this site."
)

# Compiled code can starve the heartbeat thread, but this process knows what it is running.
_running_here: set[str] = set()


@task
def run_job(job_id: str) -> None:
    # The lock tells other workers that this one lives, even if it is too busy for a heartbeat.
    with sharing_turns(False), locks.held_if_free(Lock.JOB, UUID(job_id).int):
        _run(job_id)


def _run(job_id: str) -> None:
    with transaction.atomic():
        claimed = Job.objects.filter(pk=job_id, state__in=Job.WAITING).update(
            state=Job.State.RUNNING, attempts=F("attempts") + 1, heartbeat_at=timezone.now()
        )
        if not claimed:
            return
        job = Job.objects.get(pk=job_id)
    attempt = _current_attempt(job)
    try:
        with _heartbeat(job):
            import_string(job.function)(_reporter(attempt), **job.arguments)
    except InputError as error:
        _fail(attempt, error)
    except Exception as error:
        logger.exception("Job %s (%s) failed", job.pk, job.function)
        # If the database cannot note this either, the job is recovered like any abandoned one.
        _fail(attempt, InputError(_OUTAGE if is_outage(error) else _CRASH))
    except SystemExit:
        # The worker was asked to stop, which is not the job's fault.
        _requeue(job, attempts=job.attempts - 1)
        raise
    else:
        attempt.update(state=Job.State.DONE, percent=100, heartbeat_at=timezone.now())


def has_work(queue: str) -> bool:
    """A running job counts: its worker may have died, and then it needs recovering."""
    return (
        DBTaskResult.objects.filter(status=TaskResultStatus.READY, queue_name=queue).exists()
        or Job.objects.filter(state__in=Job.UNFINISHED, queue=queue).exists()
    )


def recover_abandoned(queue: str = Queue.DEFAULT) -> None:
    """Queue again each job whose worker has gone quiet, or fail it if that keeps happening.

    Each worker does this for its own queue, where it can tell a busy job from a dead one.
    """
    silent_since = timezone.now() - ABANDONED_AFTER
    silent = Job.objects.filter(queue=queue, state=Job.State.RUNNING, heartbeat_at__lt=silent_since)
    for job in silent.exclude(pk__in=_running_here.copy()):
        if not locks.is_free(Lock.JOB, job.pk.int):
            continue
        if job.attempts < MAX_ATTEMPTS:
            _requeue(job, attempts=job.attempts)
            continue
        logger.error("Job %s (%s) keeps losing its worker", job.pk, job.function)
        cause = InputError(
            "This was tried %(times)s times and stopped each time. The server may not have "
            "enough memory for it. Tell the people who run this site.",
            times=job.attempts,
        )
        _fail(_current_attempt(job), cause)

    _deliver_again(queue, silent_since)


def _deliver_again(queue: str, silent_since: datetime) -> None:
    """A worker can die, or find the database busy, between taking a task and claiming its job."""
    tasks = DBTaskResult.objects.filter(queue_name=queue, task_path=run_job.module_path)
    just_taken = Q(status=TaskResultStatus.RUNNING, started_at__gte=silent_since)
    # Jobs first: one that is claimed meanwhile is only delivered twice, which is harmless.
    waiting = list(Job.objects.filter(queue=queue, state__in=Job.WAITING))
    live = tasks.filter(Q(status=TaskResultStatus.READY) | just_taken)
    on_their_way = {entry.args_kwargs["args"][0] for entry in live}
    for job_id in {str(job.pk) for job in waiting} - on_their_way:
        run_job.using(queue_name=queue).enqueue(job_id)


def prune_queue() -> None:
    """The task of a killed worker never finishes, so it goes a week after it began."""
    now = timezone.now()
    old = Q(finished_at__lt=now - timedelta(days=1)) | Q(started_at__lt=now - timedelta(days=7))
    DBTaskResult.objects.filter(old).delete()


def _current_attempt(job: Job) -> QuerySet[Job]:
    """Matches nothing once the job has been handed on, so a late worker cannot overwrite it."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


@transaction.atomic
def _requeue(job: Job, attempts: int) -> None:
    waiting = Job.waiting_in(job.queue)
    if _current_attempt(job).update(state=waiting, percent=None, attempts=attempts):
        run_job.using(queue_name=job.queue).enqueue(str(job.pk))


def _fail(attempt: QuerySet[Job], error: InputError) -> None:
    values = {
        name: value if isinstance(value, int | float) else str(value)
        for name, value in error.cause.values.items()
    }
    failure = {"template": error.cause.template, "line": error.line, "values": values}
    attempt.update(state=Job.State.FAILED, failure=failure, heartbeat_at=timezone.now())


def _reporter(attempt: QuerySet[Job]) -> Progress:
    next_write = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal next_write
        if total > 0 and time.monotonic() >= next_write:
            attempt.update(percent=max(0, min(100, 100 * done // total)))
            next_write = time.monotonic() + 0.5

    return progress


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT.total_seconds()):
            try:
                _current_attempt(job).update(heartbeat_at=timezone.now())
            except Error as error:
                logger.warning("Job %s missed a heartbeat: %s", job.pk, error)
                connection.close()  # It may be broken. The next beat opens another.
        connection.close()

    _running_here.add(str(job.pk))
    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
        _running_here.discard(str(job.pk))
