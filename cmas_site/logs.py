"""The log: one JSON object a line, with no code, receipt, ballot or visitor's address in it.

What people send ends up in URLs, in the messages of exceptions and in the database's account of a
row that it refused. So none of those is written: the log takes only what is known to be harmless.
"""

import json
import logging
import logging.config
import re
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from foundation.messages import InputError

WITHHELD = "[withheld]"
OWN_PACKAGES = frozenset(
    [
        "allocations",
        "budgets",
        "cmas_site",
        "comfort",
        "deliberation",
        "driving",
        "elections",
        "explanations",
        "foundation",
        "lab",
        "negotiation",
        "studies",
    ]
)
# A second guard, for a library that builds its message before it logs it.
_SECRET_SHAPES = re.compile(
    r"""
      (?<![\w-]) [A-Z0-9]{4} (?: [-\ ]? [A-Z0-9]{4} ){3,} (?![\w-])  # a code or a receipt
    | \b [0-9a-f]{64} \b                                             # a tracker or a hash
    | (?<![\w.+-]) [\w.+-]+ @ [\w.-]+                                # an email address
    | \b \d{1,3} (?: \. \d{1,3} ){3} \b                              # an IPv4 address
    """,
    re.VERBOSE,
)


def configure(settings: dict[str, Any]) -> None:
    """Also bring into the log what Python would print beside it."""
    logging.config.dictConfig(settings)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # Or a failed write would print the raw record.
    if threading.excepthook is threading.__excepthook__:
        threading.excepthook = _log_thread_crash


def _log_thread_crash(crash: threading.ExceptHookArgs) -> None:
    if crash.exc_type is not SystemExit:
        logging.getLogger(__name__).error("A thread crashed", exc_info=crash.exc_value)


class RoutesOnly(logging.Filter):
    """Name a failed request by its URL pattern instead of its URL."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if request is not None:
            match = getattr(request, "resolver_match", None)
            record.route = route = f"/{match.route}" if match else None
            status = getattr(record, "status_code", "unknown")
            record.msg, record.args = f"Status {status} at {route or 'an unmatched address'}", ()
        return True


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="seconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _SECRET_SHAPES.sub(WITHHELD, _message(record)),
            "route": getattr(record, "route", None),
            "status": getattr(record, "status_code", None),
        }
        if record.exc_info and (error := record.exc_info[1]):
            entry["error"] = _summary(error)
            entry["traceback"] = "".join(_traceback(error, seen=set()))
        return json.dumps({key: value for key, value in entry.items() if value is not None})


def _message(record: logging.LogRecord) -> str:
    is_own = record.name.partition(".")[0] in OWN_PACKAGES

    def harmless(value: object) -> object:
        if isinstance(value, BaseException):
            return _summary(value)
        return value if is_own or isinstance(value, int | float) else WITHHELD

    text = record.msg if isinstance(record.msg, str) else str(harmless(record.msg))
    if record.args and isinstance(record.args, tuple):
        # A message that does not fit its arguments stays bare.
        with suppress(TypeError, ValueError):
            text %= tuple(map(harmless, record.args))
    # asyncio follows its first line with the objects concerned, exceptions included.
    return text if is_own else text.partition("\n")[0]


def _cause_of(error: BaseException) -> BaseException | None:
    return error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _summary(error: BaseException) -> str:
    """Django and the mail module wrap the error that has the facts, so name that too."""
    cause = error.__cause__
    return f"{_describe(error)} (from {_describe(cause)})" if cause else _describe(error)


def _describe(error: BaseException) -> str:
    kind = type(error)
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    facts = ", ".join(str(fact) for fact in _facts(error) if fact)
    return f"{name}: {facts}" if facts else name


def _facts(error: BaseException) -> Iterator[object]:
    """What an error says about the program or its surroundings, and never about the data."""
    if isinstance(error, InputError):
        yield error.cause.template
    if isinstance(error, ImportError | NameError):
        yield error.name
    for attribute in ("sqlstate", "sqlite_errorname", "smtp_code", "strerror"):
        yield getattr(error, attribute, None)
    if postgresql := getattr(error, "diag", None):
        yield postgresql.constraint_name


def _traceback(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    others = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (_cause_of(error), *others):
        if earlier is not None and id(earlier) not in seen:
            yield from _traceback(earlier, seen)
            yield "\nwhich led to\n\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield _describe(error) + "\n"
