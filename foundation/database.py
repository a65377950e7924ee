"""Make deleted rows leave the disk."""

from django.db import connection, transaction

_WAIT_MILLISECONDS = 2000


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
