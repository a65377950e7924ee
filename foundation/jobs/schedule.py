"""Small, quick chores that the worker repeats. Each must be safe to run in two workers at once."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import Error, close_old_connections, connection

from foundation.database import Lock
from foundation.postgresql import locks

logger = logging.getLogger(__name__)

type Chore = Callable[[], object]

_intervals: dict[Chore, float] = {}


def every(seconds: float, function: Chore) -> None:
    """Register a chore, from `AppConfig.ready()`. It first runs when the worker starts."""
    _intervals[function] = seconds


def run_due(last_run: dict[Chore, float], now: float) -> None:
    for function, seconds in _intervals.items():
        if function not in last_run or now - last_run[function] >= seconds:
            last_run[function] = now
            try:
                function()
            except Exception:
                logger.exception("The scheduled function %s failed", function)


def run_until(stopped: threading.Event) -> None:
    last_run: dict[Chore, float] = {}
    while not stopped.is_set():
        close_old_connections()
        if keeps_the_clock():
            run_due(last_run, time.monotonic())
        stopped.wait(0.5)


def keeps_the_clock() -> bool:
    """On PostgreSQL one worker does, and the next to ask takes over once it has gone."""
    try:
        return locks.take(Lock.CLOCK)
    except Error:
        connection.close()
        return False
