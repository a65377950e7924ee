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
_FILES = "cmas.files"

type Event = dict[str, Any]
type Receive = Callable[[], Awaitable[Event]]
type Application = Callable[[Event, Receive, Any], Awaitable[None]]
type Wsgi = Callable[[dict[str, Any], Any], Iterable[bytes]]


def handing_over_files(inner: Wsgi) -> Wsgi:
    """A FileResponse gives its open file to `with_whole_response`, instead of being copied."""

    def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        def wrap(file: Any, block_size: int) -> Iterable[bytes]:
            if type(file) is not io.BufferedReader:  # Such as a slice of a file, or memory.
                return FileWrapper(file, CHUNK_BYTES)
            position = file.tell()
            ours = os.fdopen(os.dup(file.fileno()), "rb")
            file.close()  # Django has made this end the request, too.
            ours.seek(position)
            environ["asgi.scope"][_FILES].append(ours)
            return []

        return inner(environ | {"wsgi.file_wrapper": wrap}, start_response)

    return application


def with_whole_response(inner: Application) -> Application:
    """Take a response as fast as its thread makes it, then send it as fast as it is read."""

    async def application(scope: Event, receive: Receive, send: Any) -> None:
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        start: Event = {}
        files: list[IO[bytes]] = []
        with ExitStack() as stack:
            body = stack.enter_context(SpooledTemporaryFile(max_size=4 * CHUNK_BYTES))

            async def keep(event: Event) -> None:
                if event["type"] == "http.response.start":
                    start.update(event)
                else:
                    body.write(event.get("body", b""))

            await inner(scope | {_FILES: files}, receive, keep)
            body.seek(0)
            source = stack.enter_context(files[0]) if files else body
            await send(start)
            with suppress(TimeoutError):
                await _send_all(source, send)

    return application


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
