"""`cmas work`: the workers of every queue, with no pages."""

import time

from django.db import connections

from cmas_site import folder_locks, stopping, workers
from cmas_site.data_folder import DataFolder


def run(folder: DataFolder) -> None:
    """Until SIGINT or SIGTERM. Like the server, it becomes a new process for a restore."""
    connections.close_all()
    with workers.supervised():
        print(f"CMAS is running the jobs of {folder.path}. Press Ctrl+C to stop.", flush=True)
        while not (stopping.is_asked() or folder_locks.restore_is_waiting(folder)):
            time.sleep(0.25)
    if not stopping.is_asked():
        print("Paused for a restore.", flush=True)
        stopping.start_again()
