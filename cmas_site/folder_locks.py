"""Many processes may use a data folder, or one may restore it.

Each lock is an empty SQLite file. That gives shared and exclusive locks on every system, and
they go when their process does, however it ends.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cmas_site import stopping
from cmas_site.data_folder import DataFolder
from foundation.messages import InputError

RESTORE_WAIT_SECONDS = 45
_IN_USE, _RESTORING = "in-use.lock", "restoring.lock"


@contextmanager
def using(folder: DataFolder) -> Iterator[None]:
    """Wait for any restore to end, and keep the next one waiting."""
    while True:
        wait_for_restore(folder)
        if lock := _take(folder.path / _IN_USE, exclusive=False):
            break
        stopping.pause(0.1)
    with closing(lock):
        _require_whole(folder)
        yield


def _require_whole(folder: DataFolder) -> None:
    if folder.restore_marker.exists():
        raise InputError(
            "A restore of %(path)s was cut short. Run `cmas restore` again.", path=folder.path
        )


@contextmanager
def migrating(folder: DataFolder) -> Iterator[None]:
    while not (lock := _take(folder.path / "migrating.lock", exclusive=True)):
        stopping.pause(0.1)
    with closing(lock):
        yield


@contextmanager
def stopped(folder: DataFolder) -> Iterator[None]:
    """Refuse a site that is running, and keep it from starting."""
    lock = _take(folder.path / _IN_USE, exclusive=True)
    if lock is None:
        raise InputError("The site in %(path)s is running. Stop it first.", path=folder.path)
    with closing(lock):
        _require_whole(folder)
        yield


def restore_is_waiting(folder: DataFolder) -> bool:
    if not os.path.exists(folder.path / _RESTORING):  # noqa: PTH110 (false for a bad folder too)
        return False
    lock = _take(folder.path / _RESTORING, exclusive=False)
    if lock:
        lock.close()
    return lock is None


def wait_for_restore(folder: DataFolder) -> None:
    while restore_is_waiting(folder):
        stopping.pause(0.1)


@contextmanager
def alone_in(folder: DataFolder) -> Iterator[None]:
    """Ask every server to let go of the folder, and wait until they have."""
    asking = _take(folder.path / _RESTORING, exclusive=True, seconds=2)
    if asking is None:
        raise InputError("Another restore of %(path)s is under way.", path=folder.path)
    with closing(asking):
        lock = _take(folder.path / _IN_USE, exclusive=True, seconds=RESTORE_WAIT_SECONDS)
        if lock is None:
            raise InputError(
                "Another command, such as `cmas manage worker`, is still using %(path)s. "
                "Stop it and try again. Nothing was changed.",
                path=folder.path,
            )
        with closing(lock):
            yield


def _take(path: Path, *, exclusive: bool, seconds: float = 0) -> sqlite3.Connection | None:
    lock = sqlite3.connect(path, timeout=seconds, isolation_level=None)
    try:
        lock.execute("BEGIN EXCLUSIVE" if exclusive else "BEGIN")
        lock.execute("SELECT 1 FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None
    return lock
