"""Take turns at writing, write no more than is needed, and make deleted rows leave the disk."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from enum import IntEnum

from django.db import connection, transaction
from django.db.models import Model

_WAIT_MILLISECONDS = 2000

shares_the_turn = ContextVar("shares_the_turn", default=False)


class Lock(IntEnum):
    """PostgreSQL's advisory locks, which are known by number."""

    WRITING = 0x434D4101
    MIGRATING = 0x434D4102
    CLOCK = 0x434D4103
    JOB = 0x434D4104


@contextmanager
def side_by_side(using: str | None = None) -> Iterator[None]:
    """A transaction that, on PostgreSQL, overlaps others of its kind but never an ordinary one.

    It is for what thousands do at once. Against its own kind it needs row locks, taken in one
    order, or conditional updates. Inside another transaction it is a plain savepoint.
    """
    with ExitStack() as stack:
        with sharing_turns(True):
            stack.enter_context(transaction.atomic(using))
        yield


@contextmanager
def sharing_turns(shared: bool) -> Iterator[None]:
    """Decide for the transactions that begin within, such as a library's."""
    token = shares_the_turn.set(shared)
    try:
        yield
    finally:
        shares_the_turn.reset(token)


def save_fields(row: Model, /, **values: object) -> None:
    """These alone, so that what somebody else changed a moment ago is not written over."""
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=list(values))


def forget_history() -> None:
    """Empty SQLite's write-ahead log, once the current transaction has committed.

    `secure_delete` overwrites deleted rows in the database, but the log keeps earlier copies of
    them, in the order in which they were written.
    """
    transaction.on_commit(empty_log, robust=True)


def empty_log() -> None:
    """A long read can hold the log. The worker repeats this, so it need not hold up writers."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={_WAIT_MILLISECONDS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
