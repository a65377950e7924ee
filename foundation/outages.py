"""Tell trouble that passes, such as a restarting database or a full disk, from a bug."""

import errno
import sqlite3

from django import db

_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.ESTALE)
_SQLITE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)
# How an SQLSTATE starts: no connection, a standby, an idle transaction ended, a deadlock,
# no room or memory, a lock that did not come, a shutdown, a failing disk.
_POSTGRESQL = ("08", "25006", "25P03", "40", "53", "55P03", "57", "58")


def is_outage(error: BaseException | None) -> bool:
    """Earlier errors count too: undoing a transaction that an outage broke raises another."""
    while error is not None:
        if _shows_outage(error):
            return True
        error = error.__context__
    return False


def _shows_outage(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in _DISK
    if code := getattr(error, "sqlite_errorcode", None):
        return code & 0xFF in _SQLITE  # The higher bits give the detail.
    if isinstance(error, db.Error) and hasattr(error.__cause__, "sqlstate"):
        if state := getattr(error.__cause__, "sqlstate", None):
            return bool(state.startswith(_POSTGRESQL))
        return isinstance(error, db.OperationalError)  # No server was there to give a state.
    return False
