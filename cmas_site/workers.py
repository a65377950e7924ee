"""Keep a job worker beside the server for each queue that needs one."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

from foundation.jobs.queues import Queue

logger = logging.getLogger(__name__)

# -P keeps the current folder off the import path, as it is for the `cmas` command.
_WORKER = [sys.executable, "-P", "-m", "cmas_site.worker_process"]
_STOP_SECONDS = 10


@contextmanager
def supervised() -> Iterator[None]:
    stopping = threading.Event()
    threads = [threading.Thread(target=_supervise, args=[queue, stopping]) for queue in Queue]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def _supervise(queue: Queue, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            if _is_needed(queue) and (status := _run(queue, stopping)) and not stopping.is_set():
                logger.error("The worker for the %s queue ended with status %s", queue, status)
        except (Error, OSError) as error:
            logger.error("Cannot start a worker for the %s queue: %s", queue, error)
            connection.close()
        stopping.wait(0.5)
    connection.close()


def _is_needed(queue: Queue) -> bool:
    """The default worker also keeps the clock. The others take memory only while they have work."""
    from foundation.jobs.running import has_work  # Django is set up by now.

    return queue is Queue.DEFAULT or has_work(queue)


def _run(queue: Queue, stopping: threading.Event) -> int:
    # In its own session, so that Ctrl+C reaches only us. Closing its input asks it to stop.
    command = [*_WORKER, queue]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
        while worker.poll() is None and not stopping.wait(0.2):
            pass
        with suppress(subprocess.TimeoutExpired):
            worker.communicate(timeout=_STOP_SECONDS)
        worker.kill()
    return worker.returncode
