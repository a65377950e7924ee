"""Explaining a result, as a job: the reasons, then the parts, then what it would have taken.

Each is stored as it arrives, so a job that is run again carries on where the last one stopped.
"""

import os
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction

from elections.engine.profile import Profile
from elections.engine.result import Count
from elections.models import Kind, Result
from elections.queries import profile_of
from explanations.engine.votes.what_if import what_it_would_take
from explanations.models import REASON_JSON, WHAT_IF_JSON, OptionReason, Part, Work
from explanations.parts import PARTS
from foundation.access.audit import record
from foundation.access.models import User
from foundation.jobs.actions import Progress, start_job
from foundation.jobs.models import Job
from foundation.messages import _

# In seconds.
REASONS_TIME_LIMIT = 20.0
OPTION_TIME_LIMIT = 60.0
SEARCH_TIME_LIMIT = 1800.0
LOOK_UP_EVERY = 0.5
# Searches take turns with each other. A turn outlasts any one option, so each turn gets further.
TURN = 2 * OPTION_TIME_LIMIT

# One for the process: a search that was left unfinished runs on to its time limit.
_POOL = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))


class _Recounted(Exception):
    """The result was deleted, or its vote annulled, while it was being explained."""


def explain_when_counted(result: Result, **_signal: Any) -> None:
    if result.contest.is_motion:
        return
    with suppress(_Recounted), _holding(result):
        work, is_new = Work.objects.get_or_create(result=result)
        if is_new:
            _start(work)


def explain_overlooked() -> None:
    """A worker can die between storing a result and announcing it."""
    overlooked = Result.objects.filter(official=True, explaining__isnull=True)
    for result in overlooked.exclude(contest__kind=Kind.MOTION):
        explain_when_counted(result)


def explain_again(result: Result, actor: User) -> None:
    """After a failure. What was stored is kept."""
    with suppress(_Recounted), _holding(result):
        work, _is_new = Work.objects.get_or_create(result=result)
        if work.job is None or work.job.failed:
            election = result.contest.election
            record(election.organisation, actor, "vote.explaining_restarted", election)
            _start(work)


def explain_result(progress: Progress, result_id: int) -> None:
    """The quicker work, which steps aside between parts. The search is a job of its own."""
    with suppress(_Recounted):
        work, profile, count = _load(result_id)
        result, total = work.result, len(PARTS) + 1
        progress(0, total)
        if not result.reasons.exists():
            _store_reasons(result, profile, count)
        for done, (name, function) in enumerate(PARTS.items(), 1):
            progress(done, total)
            if not result.parts.filter(name=name).exists():
                value = function(profile, count, result.contest)
                with _holding(result):
                    Part.objects.get_or_create(result=result, name=name, defaults={"value": value})
                    if _is_wanted_elsewhere(spent=0):
                        return _start(work)
        _queue_search(work)


def search_what_ifs(progress: Progress, result_id: int) -> None:
    """Minutes of recounts for a big city, so it steps aside as soon as another job is waiting."""
    with suppress(_Recounted):
        work, profile, count = _load(result_id)
        losers = work.result.reasons.filter(won=False)
        total = losers.count()
        waiting = set(losers.filter(what_if_json__isnull=True).values_list("key", flat=True))
        # Most readers come for the best-liked losers, so those go first.
        keys = sorted(waiting, key=lambda key: (-profile.scores[profile.positions[key]], key))
        running = {
            _POOL.submit(what_it_would_take, profile, count.method, key, OPTION_TIME_LIMIT)
            for key in keys
        }
        began = time.monotonic()
        try:
            while running:
                progress(total - len(running), total)
                arrived, running = wait(running, LOOK_UP_EVERY, FIRST_COMPLETED)
                spent = time.monotonic() - began
                for figures in (future.result() for future in arrived):
                    as_json = WHAT_IF_JSON.dump_python(figures, mode="json")
                    losers.filter(key=figures.id).update(what_if_json=as_json)
                so_far = work.seconds_searched + spent
                if so_far >= SEARCH_TIME_LIMIT or not losers.exists():
                    return
                must_stop = bool(running) and _is_wanted_elsewhere(spent)
                if arrived or must_stop:
                    Work.objects.filter(pk=work.pk).update(seconds_searched=so_far)
                if must_stop:
                    return _queue_search(work)
        finally:
            for future in running:
                future.cancel()


def _is_wanted_elsewhere(spent: float) -> bool:
    queued = Job.objects.filter(state=Job.State.QUEUED)
    if spent < TURN:
        queued = queued.exclude(function=f"{__name__}.{search_what_ifs.__name__}")
    return queued.exists()


def _start(work: Work) -> None:
    organisation, title = work.result.contest.election.organisation, _("Working out the reasons")
    _note(work, start_job(organisation, explain_result, title, result_id=work.result_id))


def _queue_search(work: Work) -> None:
    with _holding(work.result):
        organisation = work.result.contest.election.organisation
        title = _("Working out what it would have taken")
        _note(work, start_job(organisation, search_what_ifs, title, result_id=work.result_id))


def _note(work: Work, job: Job) -> None:
    Work.objects.filter(pk=work.pk).update(job=job)


def _load(result_id: int) -> tuple[Work, Profile, Count]:
    work = Work.objects.filter(result=result_id).select_related("result__contest__election").first()
    if work is None or work.result.count is None or not work.result.contest.election.has_totals:
        raise _Recounted
    return work, profile_of(work.result.contest), work.result.count


def _store_reasons(result: Result, profile: Profile, count: Count) -> None:
    from explanations.engine.votes.reasons import find_reasons  # numba: too heavy for the web

    rows = [
        OptionReason(
            result=result,
            key=reason.id,
            won=reason.won,
            reason_json=REASON_JSON.dump_python(reason, mode="json"),
        )
        for reason in find_reasons(profile, count, REASONS_TIME_LIMIT).values()
    ]
    with _holding(result):
        OptionReason.objects.bulk_create(rows, batch_size=200, ignore_conflicts=True)


@contextmanager
def _holding(result: Result) -> Iterator[None]:
    """A transaction during which the result cannot be deleted."""
    with transaction.atomic():
        if not Result.objects.select_for_update().filter(pk=result.pk).values_list("pk"):
            raise _Recounted
        yield
