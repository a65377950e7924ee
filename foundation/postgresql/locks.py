"""Locks that last as long as their connection, so they go with a process however it ends.

On SQLite each is always free.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

from foundation.database import Lock


def take(lock: Lock, number: int = 0) -> bool:
    """True if this thread holds it now, or did already."""
    return _ask("pg_try_advisory_lock", lock, number)


def is_free(lock: Lock, number: int = 0) -> bool:
    return _ask("pg_try_advisory_xact_lock", lock, number)


def release(lock: Lock, number: int = 0) -> None:
    with suppress(Error):  # It has gone with the connection.
        _ask("pg_advisory_unlock", lock, number)


@contextmanager
def held_if_free(lock: Lock, number: int = 0) -> Iterator[bool]:
    taken = take(lock, number)
    try:
        yield taken
    finally:
        if taken:
            release(lock, number)


def _ask(function: str, lock: Lock, number: int) -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s, %s)", [int(lock), number % 2**31])
        return bool(cursor.fetchone()[0])
