"""Voters, talkers and a study's participants, all at once, through the real pages and sockets."""

import asyncio
import itertools
import json
import re
import threading
import time
from collections import Counter
from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from html import escape
from math import inf
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.faults.ledger import ANSWER, MESSAGE, NOT_YET, Ledger, Record, Span
from benchmarks.faults.town import ROOM_SIZE, Town
from benchmarks.faults.visitor import SILENCE, Visitor, hidden_fields
from benchmarks.load.city import MOST_CHOICES, code_of
from benchmarks.load.client import HOST, NO_ANSWER, Page, UnexpectedPageError, fill_in
from benchmarks.rooms import Person
from deliberation.live.frames import LEAVE
from elections.actions.locking import REFUSALS
from elections.models import Act
from tests.site_process import wait_for

VOTERS, PARTICIPANTS = 16, 6
# Mean pauses in seconds. Talkers keep within a room's limit of ten messages in 15 seconds.
BETWEEN_VOTERS, BETWEEN_ANSWERS, BETWEEN_MESSAGES = 0.6, 0.8, 2.0
TURNED_AWAY, TOO_LATE = "came after the close", "had a ballot open at the close"
CLOSED, NOT_OPEN = "This vote has closed.", escape(REFUSALS[Act.CAST])
_SOCKET_LOST = (*NO_ANSWER, WebSocketException)
_SAID = re.compile(r"Made-up remark \d+\.")
_BOOKMARK = re.compile(r'data-revision="(?P<revision>\d+)" data-digests="(?P<digests>[^"]*)"')


class Crowd:
    def __init__(self, town: Town, ports: list[int], seed: int) -> None:
        self.town, self.ports, self.seed = town, ports, seed
        self.ledger = Ledger()
        self.met: Counter[str] = Counter()
        self.faults: list[str] = []
        self.heard: set[str] = set()
        """The remarks that have reached the one listener in their room."""
        self.restore = NOT_YET
        """From its start, a participant's page may be out of date."""
        self._people, self._serial = itertools.count(), itertools.count()
        self._receipts = 0
        self._going_home = threading.Event()

    @contextmanager
    def at_work(self) -> Iterator[None]:
        """Afterwards everybody has finished what they began, so nothing is in doubt."""
        self._going_home.clear()
        self.met, self.faults, self._receipts = Counter(), [], 0
        thread = threading.Thread(target=lambda: asyncio.run(self._work()), daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._going_home.set()
            thread.join()

    def wait_for_ballots(self, number: int) -> None:
        wait_for(lambda: self._receipts >= number or self.faults)

    async def _work(self) -> None:
        began, seats = time.monotonic(), self.town.seats
        listeners = [
            asyncio.create_task(self._guard(self._listen(it))) for it in seats[::ROOM_SIZE]
        ]
        people = [self._voters() for _ in range(VOTERS)]
        people += [self._participants() for _ in range(PARTICIPANTS)]
        people += [self._talk(seat) for place, seat in enumerate(seats) if place % ROOM_SIZE]
        await asyncio.gather(*map(self._guard, people))
        since = self.restore.end if began < self.restore.end < inf else began
        said = self.ledger.acknowledged.items()
        due = {it.content for it, span in said if it.kind == MESSAGE and span.start > since}
        with suppress(TimeoutError):
            async with asyncio.timeout(30):
                while due - self.heard:
                    await asyncio.sleep(0.1)
        if unheard := due - self.heard:
            self.faults.append(f"message never reached its room: {len(unheard)}")
        for listener in listeners:
            listener.cancel()

    async def _guard(self, person: Coroutine[None, None, None]) -> None:
        try:
            await person
        except Exception as error:
            self.faults.append(f"{person.__qualname__} stopped: {error!r}")

    def _visitor(self, name: object, seat: Person | None = None) -> Visitor:
        visitor = Visitor(self.ports, Random(f"{self.seed}/{name}"), self.met)
        if seat:
            cookie, _equals, value = seat.cookie.partition("=")
            visitor.browser.cookies[cookie] = value, "/"
        return visitor

    def _note(self, kind: str, owner: str, content: str, start: float) -> None:
        self.ledger.acknowledged[Record(kind, owner, content)] = Span(start, time.monotonic())

    async def _voters(self) -> None:
        while not self._going_home.is_set():
            visitor = self._visitor(person := next(self._people))
            await visitor.pause(BETWEEN_VOTERS)
            with closing(visitor.browser):
                await self._vote(visitor, person)

    async def _vote(self, visitor: Visitor, person: int) -> None:
        door = (await visitor.visit("/vote/")).expect(200)
        code = ("code", code_of(self.town.vote, person))
        page = await visitor.visit(door.path, [door.hidden("csrfmiddlewaretoken"), code])
        if CLOSED in page.text:
            self.met[TURNED_AWAY] += 1
            return
        ballot = fill_in(page, Random(f"{self.seed}/ballot/{person}"), MOST_CHOICES)
        await visitor.pause(BETWEEN_VOTERS / 3)
        start = time.monotonic()
        page = await visitor.visit(ballot.path, ballot.fields)
        if page.status == 409 and NOT_OPEN in page.text:
            self.met[TOO_LATE] += 1
            return
        receipt = page.find(rb"data-receipt[^>]*>([\d-]+)<")
        self.ledger.note_ballot(person, receipt, ballot.choices, Span(start, time.monotonic()))
        self._receipts += 1

    async def _participants(self) -> None:
        while not self._going_home.is_set():
            visitor = self._visitor(f"participant/{next(self._serial)}")
            with closing(visitor.browser):
                await self._take_part(visitor)

    async def _take_part(self, visitor: Visitor) -> None:
        arrived = time.monotonic()
        door = (await visitor.visit(self.town.study_door)).expect(200)
        page = await visitor.visit(door.path, hidden_fields(door))
        page = await visitor.visit(page.path, [*hidden_fields(page), ("consent", "yes")])
        while b'name="said' in page.body and not self._going_home.is_set():
            await visitor.pause(BETWEEN_ANSWERS)
            fields, start = hidden_fields(page), time.monotonic()
            name, text = dict(fields)["page"], f"Made-up answer {next(self._serial)}."
            page = await visitor.visit(page.path, [*fields, (name.replace("page", "said"), text)])
            if _is_refusal(page):
                break
            self._note(ANSWER, name, text, start)
        # A restore forgets those who came after the backup, and takes others back some pages.
        if _is_refusal(page) and not self._lived_through_restore(arrived):
            raise UnexpectedPageError(page)

    def _lived_through_restore(self, arrived: float) -> bool:
        return self.restore.start < time.monotonic() and arrived < self.restore.end

    def _socket(self, visitor: Visitor, seat: Person) -> connect:
        host = f"{HOST}:{visitor.random.choice(self.ports)}"
        return connect(
            f"ws://{host}{seat.path}",
            origin=f"http://{host}",  # type: ignore[arg-type]
            additional_headers={"Cookie": seat.cookie},
            proxy=None,
            close_timeout=1,
        )

    async def _talk(self, seat: Person) -> None:
        """As the room's script does: over the socket, and by a form when that breaks."""
        visitor, room = self._visitor(seat.name, seat), seat.path.removesuffix("socket/")
        with closing(visitor.browser):
            page = await visitor.visit(room)
            token = page.hidden("csrfmiddlewaretoken")
            while not self._going_home.is_set():
                remark, start = self._remark(), time.monotonic()
                bookmark = _bookmark_in(page.text, {})
                try:
                    async with self._socket(visitor, seat) as socket:
                        await socket.send(json.dumps(bookmark))
                        while True:
                            await socket.send(json.dumps(remark))
                            receipt = f'data-key="{remark["form_key"]}"></div>'
                            async with asyncio.timeout(5):
                                while receipt not in str(await socket.recv()):
                                    pass
                            self._note(MESSAGE, seat.name, remark["text"], start)
                            await visitor.pause(BETWEEN_MESSAGES)
                            if self._going_home.is_set():
                                return
                            remark, start = self._remark(), time.monotonic()
                except _SOCKET_LOST:
                    self.met[SILENCE] += 1
                page = await visitor.visit(room, [token, *remark.items()])
                while "sending messages very fast" in page.text:
                    await visitor.pause(BETWEEN_MESSAGES)
                    page = await visitor.visit(room, [token, *remark.items()])
                page.expect(200)
                self._note(MESSAGE, seat.name, remark["text"], start)
                await visitor.pause(BETWEEN_MESSAGES)

    def _remark(self) -> dict[str, str]:
        number = next(self._serial)
        return {"text": f"Made-up remark {number}.", "form_key": str(number)}

    async def _listen(self, seat: Person) -> None:
        """Loads the page again only when told to. Otherwise it catches up from where it was."""
        visitor = self._visitor(seat.name, seat)
        with closing(visitor.browser):
            while True:
                news = (await visitor.visit(seat.path.removesuffix("socket/"))).text
                self.heard.update(_SAID.findall(news))
                bookmark = _bookmark_in(news, {})
                while LEAVE not in news:
                    with suppress(*_SOCKET_LOST):
                        async with self._socket(visitor, seat) as socket:
                            await socket.send(json.dumps(bookmark))
                            while LEAVE not in (news := str(await socket.recv())):
                                self.heard.update(_SAID.findall(news))
                                bookmark = _bookmark_in(news, bookmark)
                    await visitor.pause(0.5)


def _is_refusal(page: Page) -> bool:
    return page.status != 200 or "not saved" in page.text


def _bookmark_in(html: str, otherwise: dict[str, str]) -> dict[str, str]:
    return found.groupdict() if (found := _BOOKMARK.search(html)) else otherwise
