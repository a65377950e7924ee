"""The database, as seen from the event loop.

Reading has a thread apart from writing, so that a wait for SQLite's one lock delays no delivery.
Neither is a web thread, so slow pages delay no socket.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection

_READER = ThreadPoolExecutor(1, "live-reader")
_WRITER = ThreadPoolExecutor(1, "live-writer")


async def read[*A, T](function: Callable[[*A], T], *arguments: *A) -> T:
    return await asyncio.wrap_future(_READER.submit(_call, lambda: function(*arguments)))


async def write[*A, T](function: Callable[[*A], T], *arguments: *A) -> T:
    return await asyncio.wrap_future(_WRITER.submit(_call, lambda: function(*arguments)))


def _call[T](work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        connection.close()  # It may be broken. The next call opens another.
        raise
