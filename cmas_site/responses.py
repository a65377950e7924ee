"""Send a response from the event loop, so that a slow reader holds no web thread."""

import asyncio
import io
import os
from collections.abc import Awaitable, Callable, Iterable
from contextlib import ExitStack, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.util import FileWrapper

CHUNK_BYTES = 2**18
STALLED_SECONDS = 60

type Event = dict[str, Any]
type Receive = Callable[[], Awaitable[Event]]
type Application = Callable[[Event, Receive, Any], Awaitable[None]]
type Wsgi = Callable[[dict[str, Any], Any], Iterable[bytes]]


def answer_whole(site: Wsgi, environ: dict[str, Any], stack: ExitStack) -> tuple[Event, IO[bytes]]:
    """On a web thread: make all of a response. Its body stays open for as long as `stack`."""
    start: Event = {"type": "http.response.start"}
    made = stack.enter_context(SpooledTemporaryFile(4 * CHUNK_BYTES))  # noqa: SIM115
    bodies: list[IO[bytes]] = [made]

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status[:3])
        start["headers"] = [
            (name.lower().encode("latin1"), value.strip().encode("latin1"))
            for name, value in headers
        ]

    def hand_over(file: Any, block_size: int) -> Iterable[bytes]:
        """A FileResponse gives us its open file, instead of being copied."""
        if type(file) is not io.BufferedReader:  # Such as a slice of a file, or memory.
            return FileWrapper(file, CHUNK_BYTES)
        position = file.tell()
        bodies.append(stack.enter_context(os.fdopen(os.dup(file.fileno()), "rb")))
        file.close()  # Django has made this end the request, too.
        bodies[-1].seek(position)
        return []

    chunks = site(environ | {"wsgi.file_wrapper": hand_over}, start_response)
    try:
        for chunk in chunks:
            made.write(chunk)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
    made.seek(0)
    return start, bodies[-1]


async def send_whole(start: Event, body: IO[bytes], send: Any) -> None:
    """As fast as it is read."""
    await send(start)
    with suppress(TimeoutError):
        await _send_all(body, send)


async def _send_all(source: IO[bytes], send: Any) -> None:
    more = True
    while more:
        chunk = source.read(CHUNK_BYTES)
        more = len(chunk) == CHUNK_BYTES
        async with asyncio.timeout(STALLED_SECONDS):
            await send({"type": "http.response.body", "body": chunk, "more_body": more})
        if more:
            await asyncio.sleep(0)  # A fast reader never makes `send` wait.


async def send_text(send: Any, status: int, body: bytes, kind: bytes = b"text/plain") -> None:
    """A whole short response from the event loop itself."""
    headers = {b"content-type": kind, b"content-length": b"%d" % len(body)}
    headers[b"cache-control"] = b"no-store"
    await send({"type": "http.response.start", "status": status, "headers": [*headers.items()]})
    await send({"type": "http.response.body", "body": body})
