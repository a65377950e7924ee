"""What every kept simulation needs: a key, a limit on those that wait, and a way to stop.

Each is a row with a `job`.
"""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db.models import QuerySet

from foundation.jobs.models import Job
from foundation.jobs.running import Progress
from foundation.messages import InputError, _


class _Unwanted(Exception):
    pass


def key_of(*asked: object) -> str:
    """The same for the same request, so that asking twice runs once."""
    return hashlib.sha256(repr(asked).encode()).hexdigest()[:12]


def refuse_when_busy(ours: QuerySet[Any], most: int) -> None:
    """One worker serves every organisation, so none may fill its queue."""
    if ours.filter(job__state__in=Job.UNFINISHED).count() >= most:
        raise InputError(
            _("%(most)s simulations are under way. Wait for one to finish, or stop one."), most=most
        )


@contextmanager
def while_wanted(
    wanted: QuerySet[Any], progress: Progress, *, minutes: int | None = None, pause: float = 0
) -> Iterator[Progress]:
    """Yields a `progress` that ends the block quietly once `wanted` is empty.

    It fails the job after `minutes`, and asks the database at most once in `pause` seconds.
    """
    began = next_look = time.monotonic()

    def carry_on(done: int, total: int) -> None:
        nonlocal next_look
        if (now := time.monotonic()) < next_look:
            return
        next_look = now + pause
        if not wanted.exists():
            raise _Unwanted
        if minutes is not None and done < total and now > began + 60 * minutes:
            raise InputError(
                _("Only %(percent)s%% was done in %(minutes)s minutes. Ask for fewer runs."),
                percent=100 * done // total,
                minutes=minutes,
            )
        progress(done, total)

    with suppress(_Unwanted):
        yield carry_on
