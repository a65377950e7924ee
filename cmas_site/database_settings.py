"""From DATABASE_URL to Django's settings."""

from pathlib import Path
from typing import Any

import dj_database_url

from foundation.messages import InputError

_WAIT_SECONDS = 30
_SQLITE = {
    # Writers queue for the lock at BEGIN, and a commit is on the disk before it is confirmed.
    "transaction_mode": "IMMEDIATE",
    "timeout": _WAIT_SECONDS,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
}
# Each end gives up on a machine that has been silent for 25 seconds, which frees its locks.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_SESSION = {
    "lock_timeout": f"{_WAIT_SECONDS}s",
    "idle_in_transaction_session_timeout": "5min",
    "jit": "off",  # Compiling takes longer than any of our queries.
    **{f"tcp_{name}": value for name, value in _KEEPALIVES.items()},
}


def database_settings(url: str, file: Path) -> dict[str, Any]:
    """Each thread keeps its connection. There are few threads, so a pool would add nothing."""
    in_the_folder: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    database = _parse(url) if url else in_the_folder
    if database["ENGINE"] == "django.db.backends.sqlite3":
        database["OPTIONS"] = dict(_SQLITE)
    else:
        given = database.get("OPTIONS", {})
        session = [f"-c {name}={value}" for name, value in _SESSION.items()]
        database["ENGINE"] = "foundation.postgresql"
        database["OPTIONS"] = {
            "connect_timeout": 5,
            "application_name": "cmas",
            **_KEEPALIVES,
            **given,
            "options": " ".join([*session, given.get("options", "")]),
        }
    return database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def is_postgresql(url: str) -> bool:
    return bool(url) and _parse(url)["ENGINE"] == "django.db.backends.postgresql"


def _parse(url: str) -> dict[str, Any]:
    # The address holds a password, so the message does not repeat it.
    problem = InputError(
        "DATABASE_URL must be like postgresql://user:password@host/name, with any signs in the "
        "password percent-encoded."
    )
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise problem from None
    if (
        database["ENGINE"].rpartition(".")[2] not in ("postgresql", "sqlite3")
        or not database["NAME"]
    ):
        raise problem
    return database
