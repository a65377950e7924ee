"""Many voters at once. Each client starts its next voter as soon as the last has a receipt."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random

from benchmarks.load import client
from benchmarks.load.client import Browser, FilledBallot

LANGUAGES = ("en-GB", "pl", "de", "fr", "es", "nl")

type Waiting = tuple[Browser, FilledBallot]


@dataclass
class Crowd:
    ports: list[int]
    clients: int
    most_choices: int
    random: Random = field(default_factory=lambda: Random(1))
    cast: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The choices of each acknowledged ballot, by receipt."""
    errors: Counter[str] = field(default_factory=Counter)

    def vote(self, codes: Iterable[str]) -> list[float]:
        """Whole journeys, each with new cookies and a new connection. Gives each request's wait."""
        waits: list[float] = []

        async def journey(line: Browser, code: str) -> None:
            with closing(self._newcomer(line)) as browser:
                try:
                    ballot = await self._fill_in(browser, code)
                    self.cast[await client.cast(browser, ballot)] = ballot.choices
                finally:
                    waits.extend(browser.waits)

        self._share_out(codes, journey)
        return waits

    def fill_in(self, codes: Iterable[str]) -> list[Waiting]:
        waiting = []

        async def step(line: Browser, code: str) -> None:
            with closing(self._newcomer(line)) as browser:
                waiting.append((browser, await self._fill_in(browser, code)))

        self._share_out(codes, step)
        return waiting

    def send(self, waiting: Iterable[Waiting]) -> None:
        """Only the request that casts, on kept connections."""

        async def step(line: Browser, voter: Waiting) -> None:
            line.cookies, ballot = voter[0].cookies, voter[1]
            (await line.post(ballot.path, ballot.fields)).expect(302)

        self._share_out(waiting, step)

    def read_receipts(self, waiting: Iterable[Waiting]) -> None:
        async def step(line: Browser, voter: Waiting) -> None:
            line.cookies, ballot = voter[0].cookies, voter[1]
            page = await line.get(ballot.path.replace("/ballot/", "/receipt/"))
            self.cast[client.receipt_on(page)] = ballot.choices

        self._share_out(waiting, step)

    def insert_rows(self, number: int) -> None:
        """For the bare view, sent as `send` does."""

        async def step(line: Browser, row: int) -> None:
            (await line.post("/", [("text", str(row))])).expect(200)

        self._share_out(range(number), step)

    def _newcomer(self, line: Browser) -> Browser:
        return Browser(line.port, self.random.choice(LANGUAGES))

    async def _fill_in(self, browser: Browser, code: str) -> FilledBallot:
        page = await client.open_ballot(browser, code)
        return client.fill_in(page, self.random, self.most_choices)

    def _share_out[T](
        self, tasks: Iterable[T], do: Callable[[Browser, T], Awaitable[None]]
    ) -> None:
        remaining = iter(tasks)

        async def work(port: int) -> None:
            with closing(Browser(port)) as line:
                for task in remaining:
                    try:
                        await do(line, task)
                    except client.UnexpectedPageError as error:
                        self.errors[str(error)] += 1
                    except client.NO_ANSWER as error:
                        self.errors[type(error).__name__] += 1

        async def all_work() -> None:
            await asyncio.gather(*map(work, islice(cycle(self.ports), self.clients)))

        asyncio.run(all_work())
