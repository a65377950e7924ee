"""One piece of work in a child process that the kernel stops at the caps. Needs Linux."""

import os
import resource
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

from foundation.messages import InputError

READ = "read"


@dataclass(frozen=True)
class Outcome:
    said: str
    """`READ`, the words of a refusal, or what went wrong."""
    is_orderly: bool
    seconds: float = 0
    megabytes: float = 0


def run_capped(work: Callable[[], object], megabytes: int, seconds: int) -> Outcome:
    """Memory counts from what the process holds already."""
    context = get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(_measured(work, megabytes, seconds)))
    child.start()
    sender.close()
    try:
        outcome: Outcome = receiver.recv()
    except EOFError:
        child.join()
        return Outcome(f"stopped by {signal.Signals(abs(child.exitcode or 0)).name}", False)
    child.join()
    return outcome


def _measured(work: Callable[[], object], megabytes: int, seconds: int) -> Outcome:
    pages = Path("/proc/self/statm").read_text().split()
    mapped, resident = (int(count) * os.sysconf("SC_PAGE_SIZE") for count in pages[:2])
    resource.setrlimit(resource.RLIMIT_AS, (mapped + megabytes * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    said, is_orderly = READ, True
    try:
        work()
    except InputError as error:
        said = str(error.cause)
    except Exception as error:
        said, is_orderly = type(error).__name__, False
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return Outcome(said, is_orderly, time.process_time(), max(peak - resident, 0) / 10**6)
