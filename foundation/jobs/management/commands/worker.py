import logging
import os
import signal
import sys
import threading
import time
from argparse import ArgumentParser
from types import FrameType
from typing import Any

from django.core.management import BaseCommand
from django.tasks import DEFAULT_TASK_BACKEND_ALIAS
from django.utils.crypto import get_random_string
from django_tasks_db.management.commands import db_worker

from foundation.database import sharing_turns
from foundation.jobs import running, schedule
from foundation.jobs.queues import Queue

logger = logging.getLogger(__name__)

GRACE_SECONDS = 3


class Command(BaseCommand):
    help = "Run the jobs of one queue. `cmas serve` and `cmas demo` start workers themselves."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=list(map(str, Queue)), default=Queue.DEFAULT.value)
        parser.add_argument(
            "--supervised",
            action="store_true",
            help="Stop when standard input closes, or a queue other than the default is empty.",
        )

    def handle(self, *args: Any, queue: str, supervised: bool, **options: Any) -> None:
        stopped = threading.Event()
        db_worker.Command().configure_logging(verbosity=0)
        if queue == Queue.DEFAULT:
            threading.Thread(target=schedule.run_until, args=[stopped], daemon=True).start()
        if supervised:
            threading.Thread(target=_stop_with_supervisor, args=[stopped], daemon=True).start()
        try:
            if queue == Queue.DEFAULT or not supervised:
                _take_jobs(queue)
                return
            while running.has_work(queue):
                running.recover_abandoned(queue)
                if not _take_jobs(queue, batch=True) or stopped.wait(0.5):
                    return
        except Exception:
            # Python would print the message too, which can quote a row.
            logger.exception("The worker for the %s queue crashed", queue)
            sys.exit(1)
        finally:
            stopped.set()


class _Worker(db_worker.Worker):  # type: ignore[misc]
    running: bool

    def shutdown(self, signum: int, frame: FrameType | None) -> None:
        """The library's first signal can end the process between taking a task and running it."""
        if self.running:
            self.running = False
        else:
            super().shutdown(signum, frame)


@sharing_turns(True)  # Looking for a job locks its row, and need not hold up voters.
def _take_jobs(queue: str, batch: bool = False) -> bool:
    """False if a signal ended it."""
    worker = _Worker(
        queue_names=[queue],
        excluded_queue_names=[],
        backend_name=DEFAULT_TASK_BACKEND_ALIAS,
        worker_id=get_random_string(32),
        interval=0.5,
        batch=batch,
        startup_delay=False,
        max_tasks=None,
    )
    worker.configure_signals()
    worker.run()
    return worker.running


def _stop_with_supervisor(stopped: threading.Event) -> None:
    """The pipe closes even when the supervisor is killed, so no worker is left behind."""
    os.read(sys.stdin.fileno(), 1)
    stopped.set()
    os.kill(os.getpid(), signal.SIGTERM)  # Take no more jobs.
    time.sleep(GRACE_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)  # Put the running job back in the queue.
