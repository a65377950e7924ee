"""The database, as seen from the event loop.

Reading has a thread apart from writing, so that a wait for SQLite's one lock delays no delivery.
Neither is a web thread, so slow pages delay no socket.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from django.db import Error, connection, transaction

MOST_IN_A_COMMIT = 20

_READER = ThreadPoolExecutor(1, "live-reader")
_WRITER = ThreadPoolExecutor(1, "live-writer")
_unwritten: deque[tuple[Callable[[], Any], Future[Any]]] = deque()


async def read[*A, T](function: Callable[[*A], T], *arguments: *A) -> T:
    return await asyncio.wrap_future(_READER.submit(_call, lambda: function(*arguments)))


async def write[*A, T](function: Callable[[*A], T], *arguments: *A) -> T:
    """Returns once the work is committed. If it raises, its own changes alone are undone.

    Writes that had to wait share a commit, so a slow disk does not limit how many there can be.
    """
    answer: Future[T] = Future()
    answer.set_running_or_notify_cancel()
    _unwritten.append((lambda: function(*arguments), answer))
    _WRITER.submit(_write_waiting)
    return await asyncio.wrap_future(answer)


def close_connections() -> None:
    for thread in (_READER, _WRITER):
        thread.submit(lambda: connection.close()).result()


def _write_waiting() -> None:
    batch = [_unwritten.popleft() for _ in range(min(len(_unwritten), MOST_IN_A_COMMIT))]
    if not batch:
        return
    try:
        outcomes = _call(transaction.atomic(lambda: [_attempt(work) for work, _ in batch]))
    except Exception as error:
        outcomes = [(None, error)] * len(batch)
    for (_, answer), (result, failure) in zip(batch, outcomes, strict=True):
        if failure:
            answer.set_exception(failure)
        else:
            answer.set_result(result)


def _attempt(work: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        with transaction.atomic():
            return work(), None
    except Exception as error:
        if transaction.get_rollback():
            raise  # The whole transaction has gone, and with it the writes before this one.
        return None, error


def _call[T](work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()  # It may be broken. The next call opens another.
        raise
