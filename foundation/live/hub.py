"""Who in this process is waiting for which topic.

News from this process arrives at once, at a cost that depends only on that topic's followers.
News from any other, such as the worker, is found by a sweep of the database, unless the relay
brings it first.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from django.db import Error

from foundation.live import threads

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5


class Follower:
    """News piles up as a set of topics, so a slow follower can neither lose nor queue any."""

    def __init__(self) -> None:
        self._topics: set[str] = set()
        self._woken = asyncio.Event()

    def wake(self, topic: str) -> None:
        self._topics.add(topic)
        self._woken.set()

    async def wait(self, seconds: float | None = None) -> set[str]:
        """The topics with news since the last call; none if the time runs out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()
        topics, self._topics = self._topics, set()
        return topics


class Hub:
    def __init__(self, read_stamps: Callable[[Iterable[str]], dict[str, int]]) -> None:
        self._read_stamps = read_stamps
        self._followers: dict[str, set[Follower]] = {}
        self._stamps: dict[str, int] = {}
        self._sweeper: asyncio.Task[None] | None = None

    @contextmanager
    def following(self, topics: Iterable[str], follower: Follower) -> Iterator[None]:
        """For the event loop. A follower may be woken for nothing, but never misses news."""
        names = set(topics)
        for name in names:
            self._followers.setdefault(name, set()).add(follower)
        if self._sweeper is None:
            self._sweeper = asyncio.create_task(self._sweep())
        try:
            yield
        finally:
            for name in names:
                self._followers[name].remove(follower)
                if not self._followers[name]:
                    del self._followers[name]
                    self._stamps.pop(name, None)
            if not self._followers and self._sweeper:
                self._sweeper.cancel()
                self._sweeper = None

    def tell(self, stamps: Mapping[str, int]) -> None:
        """For any thread."""
        if sweeper := self._sweeper:
            with suppress(RuntimeError):  # The loop has closed: the server is stopping.
                sweeper.get_loop().call_soon_threadsafe(self._wake, stamps)

    def _wake(self, stamps: Mapping[str, int]) -> None:
        for name, stamp in stamps.items():
            if name in self._followers and self._stamps.get(name) != stamp:
                self._stamps[name] = stamp
                for follower in self._followers[name]:
                    follower.wake(name)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                self._wake(await threads.read(self._read_stamps, list(self._followers)))
            except Error:
                logger.exception("Could not look for news")
