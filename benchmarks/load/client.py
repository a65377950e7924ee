"""A voter's browser, light enough to share two cores with the server that it loads.

It speaks only as much HTTP/1.1 as the site's pages need. A general client would spend more CPU
on a journey than the server does.
"""

import asyncio
import gzip
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape
from random import Random
from urllib.parse import urlencode

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60

type Fields = Sequence[tuple[str, str]]

NO_ANSWER = (OSError, EOFError, TimeoutError)
"""What a request raises if the server is away, or goes before it has answered."""


@dataclass(frozen=True)
class Page:
    path: str
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    def hidden(self, name: str) -> tuple[str, str]:
        """A hidden field, ready to be sent back."""
        return name, self.find(rb'name="%b" value="([^"]*)"' % name.encode())

    def find(self, pattern: bytes) -> str:
        if not (found := re.search(pattern, self.body)):
            raise UnexpectedPageError(self)
        return unescape(found[1].decode())

    def expect(self, status: int) -> "Page":
        if self.status != status:
            raise UnexpectedPageError(self)
        return self


class UnexpectedPageError(Exception):
    def __init__(self, page: Page) -> None:
        super().__init__(f"{page.path} answered {page.status}")
        self.page = page


@dataclass
class Browser:
    """One person's cookies and connection. After a failure, the next request connects again."""

    port: int
    language: str = "en-GB"
    cookies: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The value and path, by name."""
    waits: list[float] = field(default_factory=list)
    """The seconds that each answered request took, connecting included."""
    _streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str) -> Page:
        return await self._request("GET", path, b"")

    async def post(self, path: str, fields: Fields) -> Page:
        return await self._request("POST", path, urlencode(fields).encode())

    async def follow(self, redirect: Page) -> Page:
        return (await self.get(redirect.expect(302).headers["location"])).expect(200)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _request(self, method: str, path: str, body: bytes) -> Page:
        started = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if self._streams is None or self._streams[0].at_eof():
                    self.close()
                    self._streams = await asyncio.open_connection(HOST, self.port)
                reader, writer = self._streams
                writer.write(self._head(method, path, len(body)) + body)
                page = await self._read(path, reader)
        except BaseException:
            self.close()
            raise
        self.waits.append(time.perf_counter() - started)
        return page

    def _head(self, method: str, path: str, length: int) -> bytes:
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: {HOST}:{self.port}",
            "Accept: text/html",
            "Accept-Encoding: gzip",
            f"Accept-Language: {self.language}",
            "Sec-Fetch-Site: same-origin",
        ]
        if sent := [f"{k}={v}" for k, (v, under) in self.cookies.items() if path.startswith(under)]:
            lines.append(f"Cookie: {'; '.join(sent)}")
        if method == "POST":
            lines += [
                f"Origin: http://{HOST}:{self.port}",
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {length}",
            ]
        return "\r\n".join([*lines, "", ""]).encode()

    async def _read(self, path: str, reader: asyncio.StreamReader) -> Page:
        first, *lines = (await reader.readuntil(b"\r\n\r\n"))[:-4].decode("latin1").split("\r\n")
        headers = {}
        for line in lines:
            name, _colon, value = line.partition(":")
            headers[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                self._keep(value.strip())
        if "content-length" in headers:
            body = await reader.readexactly(int(headers["content-length"]))
        else:
            body = await _chunks(reader)
        if headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        if headers.get("connection") == "close":
            self.close()
        return Page(path, int(first.split()[1]), headers, body)

    def _keep(self, cookie: str) -> None:
        pair, *rest = cookie.split("; ")
        name, _equals, value = pair.partition("=")
        if "Max-Age=0" in rest:
            self.cookies.pop(name, None)
        else:
            self.cookies[name] = value, next((a[5:] for a in rest if a.startswith("Path=")), "/")


async def _chunks(reader: asyncio.StreamReader) -> bytes:
    parts = []
    while size := int(await reader.readuntil(b"\r\n"), 16):
        parts.append((await reader.readexactly(size + 2))[:-2])
    await reader.readexactly(2)
    return b"".join(parts)


@dataclass(frozen=True)
class FilledBallot:
    """Sending it again is the same as pressing "Cast my ballot" again."""

    path: str
    fields: Fields
    choices: tuple[str, ...]


_TICK_BOX = re.compile(rb'<input type="checkbox" id="o\d+" name="([^"]+)" value="([^"]+)"')


async def open_ballot(browser: Browser, code: str) -> Page:
    door = (await browser.get("/vote/")).expect(200)
    fields = [door.hidden("csrfmiddlewaretoken"), ("code", code)]
    return await browser.follow(await browser.post(door.path, fields))


def fill_in(ballot: Page, random: Random, most: int) -> FilledBallot:
    """Tick from one to `most` of the boxes on the page."""
    if not (boxes := _TICK_BOX.findall(ballot.body)):
        raise UnexpectedPageError(ballot)
    drawn = random.sample(boxes, random.randint(1, min(most, len(boxes))))
    ticks = [(name.decode(), unescape(value.decode())) for name, value in drawn]
    fields = [ballot.hidden("csrfmiddlewaretoken"), ballot.hidden("pass"), *ticks, ("do", "cast")]
    return FilledBallot(ballot.path, fields, tuple(sorted(key for _name, key in ticks)))


async def cast(browser: Browser, ballot: FilledBallot) -> str:
    """The receipt that the voter is shown."""
    return receipt_on(await browser.follow(await browser.post(ballot.path, ballot.fields)))


def receipt_on(page: Page) -> str:
    return page.find(rb"data-receipt[^>]*>([\d-]+)<")
