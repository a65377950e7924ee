"""Ctrl+C and SIGTERM, from a command's first moment and across a restart. Imports no Django.

A signal only leaves a note. The step in hand ends, and the next pause or check obeys it.
"""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_LATE_SIGNALS = "CMAS_LATE_SIGNALS"
# Not an Event: a handler that takes its lock can interrupt the very call that holds it.
_received: list[int] = []


@contextmanager
def heeded() -> Iterator[None]:
    before = {n: signal.signal(n, lambda number, _: _received.append(number)) for n in _SIGNALS}
    if pipe := os.environ.pop(_LATE_SIGNALS, ""):
        _received.extend(os.read(int(pipe), 1))
        os.close(int(pipe))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _SIGNALS)
    try:
        yield
    finally:
        for number, handler in before.items():
            # A second signal must not spoil the exit that the first one began.
            signal.signal(number, signal.SIG_IGN if _received else handler)


def is_asked() -> bool:
    return bool(_received)


def exit_if_asked() -> None:
    if _received:
        sys.exit(0)


def pause(seconds: float) -> None:
    time.sleep(seconds)
    exit_if_asked()


def start_again() -> NoReturn:
    """Become a new process, with no old key, cache or connection.

    This is also what lets go of the folder, so nothing of ours is open when it is restored.
    """
    if sys.platform != "win32":
        # A blocked signal waits for the new process. Until the last instant another thread can
        # still take one, and then Python writes it to the pipe.
        signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        os.set_inheritable(reading, True)
        os.environ[_LATE_SIGNALS] = str(reading)
        signal.set_wakeup_fd(writing)
    exit_if_asked()
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
