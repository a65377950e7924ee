"""`cmas work`: the workers of every queue, with no pages."""

import os
import signal
import sys
import threading

from django.db import connections

from cmas_site import folder_locks, workers
from cmas_site.data_folder import DataFolder


def run(folder: DataFolder) -> None:
    """Until SIGINT or SIGTERM. Like the server, it becomes a new process for a restore."""
    told_to_stop = threading.Event()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: told_to_stop.set())
    connections.close_all()
    with workers.supervised():
        print(f"CMAS is running the jobs of {folder.path}. Press Ctrl+C to stop.", flush=True)
        while not (told_to_stop.wait(0.25) or folder_locks.restore_is_waiting(folder)):
            pass
    if not told_to_stop.is_set():
        print("Paused for a restore.", flush=True)
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
