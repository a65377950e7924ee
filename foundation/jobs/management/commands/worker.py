import os
import signal
import sys
import threading
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command

from foundation.jobs import schedule

GRACE_SECONDS = 3


class Command(BaseCommand):
    help = "Run jobs and scheduled chores. `cmas serve` and `cmas demo` start one themselves."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--supervised", action="store_true", help="Stop when standard input closes."
        )

    def handle(self, *args: Any, supervised: bool, **options: Any) -> None:
        stopped = threading.Event()
        threading.Thread(target=schedule.run_until, args=[stopped], daemon=True).start()
        if supervised:
            threading.Thread(target=_stop_with_supervisor, daemon=True).start()
        try:
            call_command("db_worker", interval=0.5, startup_delay=False, verbosity=0)
        finally:
            stopped.set()


def _stop_with_supervisor() -> None:
    """The pipe closes even when the supervisor is killed, so no worker is left behind."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)  # Take no more jobs.
    time.sleep(GRACE_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)  # Put the running job back in the queue.
