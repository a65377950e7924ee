"""Django on a few threads, behind an event loop that does the waiting and holds the sockets."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

from cmas_site.errors import with_outage_page
from cmas_site.health import with_liveness
from cmas_site.middleware import is_too_large
from cmas_site.responses import (
    CHUNK_BYTES,
    STALLED_SECONDS,
    Application,
    Event,
    Receive,
    Wsgi,
    answer_whole,
    send_whole,
)

# SQLite has one writer, so more threads only add waiting for its lock.
THREADS = 4


def on_threads(site: Wsgi, threads: int = THREADS) -> Application:
    """A thread gets a whole request and gives back a whole response, so it never waits for anyone.

    Otherwise four slow visitors would stop the site. One hand-over each way is also the cheapest.
    """
    pool = ThreadPoolExecutor(threads, "web")

    async def application(scope: Event, receive: Receive, send: Any) -> None:
        with ExitStack() as stack:
            request = stack.enter_context(SpooledTemporaryFile(CHUNK_BYTES))
            if not await _received_whole(scope, receive, send, request):
                return
            environ: Any = build_environ(scope, request)  # type: ignore[arg-type]
            start, body = await asyncio.get_running_loop().run_in_executor(
                pool, copy_context().run, answer_whole, site, environ, stack
            )
            await send_whole(start, body, send)

    return application


async def _received_whole(scope: Event, receive: Receive, send: Any, body: IO[bytes]) -> bool:
    length = dict(scope["headers"]).get(b"content-length", b"0").decode("latin1")
    more = length != "0" and not is_too_large(length, scope["path"])  # Else Django reads none.
    while more:
        try:
            event = await asyncio.wait_for(receive(), STALLED_SECONDS)
        except TimeoutError:
            headers = [(b"connection", b"close")]
            await send({"type": "http.response.start", "status": 408, "headers": headers})
            await send({"type": "http.response.body"})
            return False
        if event["type"] == "http.disconnect":
            return False  # Half a ballot must never be read as a whole one.
        body.write(event.get("body", b""))
        more = event.get("more_body", False)
    body.seek(0)
    return True


def create_application() -> Application:
    pages = with_outage_page(on_threads(get_wsgi_application()))
    from cmas_site import metrics, sockets  # Their models load only once Django is set up.

    pages = with_liveness(metrics.with_metrics(pages))
    router: Application = ProtocolTypeRouter({"http": pages, "websocket": sockets.application})
    return router
