"""What every socket shares, and the plain socket that only says "there is news"."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core import signing
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from foundation.live.hub import Follower
from foundation.live.news import hub
from foundation.live.templatetags.live import SALT

LARGEST_FRAME = 2**16
MOST_FRAMES_A_SECOND = 20
MOST_UNSENT = 200
TRY_AGAIN = 1013
"""One of the close codes after which htmx connects again."""


def is_from_own_page(headers: dict[bytes, bytes]) -> bool:
    """Any site can open a socket here with its visitor's cookies, but cannot forge Origin."""
    origin, host = (headers.get(name, b"").decode("latin1") for name in (b"origin", b"host"))
    domain, _ = split_domain_port(host)
    if not validate_host(domain, settings.ALLOWED_HOSTS):
        return False
    public = settings.PUBLIC_URL.lower().removesuffix(":443")
    if settings.HTTPS and split_domain_port(public.removeprefix("https://"))[0] == domain:
        return bool(origin == public)
    return origin == f"http://{host}"


class LiveSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Subclasses give `admit`, `attend` and perhaps `hear`, and write with `post`."""

    has_hung_up = False

    async def admit(self, cookies: dict[str, str], **arguments: Any) -> bool:
        raise NotImplementedError

    async def attend(self) -> None:
        """Runs for as long as the socket is open, and is then cancelled."""
        raise NotImplementedError

    async def hear(self, frame: dict[str, Any]) -> None:
        self.hang_up()

    def post(self, text: str) -> None:
        """Never waits. A reader who falls far behind is cut off, and catches up later."""
        if self._outbox.qsize() >= MOST_UNSENT:
            self.hang_up()
        elif not self.has_hung_up:
            self._outbox.put_nowait(text)

    def hang_up(self) -> None:
        if not self.has_hung_up:
            self.has_hung_up = True
            self._outbox.put_nowait(None)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._heard_at: deque[float] = deque(maxlen=MOST_FRAMES_A_SECOND)
        self._chores: list[asyncio.Task[None]] = []
        async with asyncio.TaskGroup() as self._tasks:
            await super().__call__(scope, receive, send)
            for chore in self._chores:
                chore.cancel()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit a thread to tidy database connections that are not used here.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        headers = dict(self.scope["headers"])
        cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin1"))
        arguments = self.scope["url_route"]["kwargs"]
        with suppress(OSError):  # The browser did not wait.
            if is_from_own_page(headers) and await self.admit(cookies, **arguments):
                await self.accept()
                self._chores = [self._tasks.create_task(c) for c in (self._drain(), self.attend())]
            else:
                await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now = time.monotonic()
        flooding = len(self._heard_at) == MOST_FRAMES_A_SECOND and now - self._heard_at[0] < 1
        self._heard_at.append(now)
        try:
            frame = json.loads(text_data or "")
        except (ValueError, RecursionError):
            frame = None
        if flooding or self.has_hung_up or not isinstance(frame, dict):
            self.hang_up()
        else:
            await self.hear(frame)

    async def _drain(self) -> None:
        # uvicorn raises one or the other for a socket that has closed, by which side closed it.
        with suppress(OSError, RuntimeError):
            while (text := await self._outbox.get()) is not None:
                await self.send(text)
            await self.close(TRY_AGAIN)


class NewsSocket(LiveSocket):
    """For `{% follow %}`."""

    async def admit(self, cookies: dict[str, str], **arguments: Any) -> bool:
        try:
            self.topics = signing.Signer(salt=SALT).unsign_object(arguments["token"])
        except signing.BadSignature:
            return False
        return True

    async def attend(self) -> None:
        follower = Follower()
        with hub.following(self.topics, follower):
            while True:
                self.post("news")  # At first too: there may have been some since the page was made.
                await follower.wait()


class NoSocket(LiveSocket):
    async def admit(self, cookies: dict[str, str], **arguments: Any) -> bool:
        return False
