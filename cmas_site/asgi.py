"""Django on a few threads, behind an event loop that does the waiting and holds the sockets."""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

from cmas_site.health import with_liveness
from cmas_site.middleware import is_too_large
from cmas_site.responses import (
    CHUNK_BYTES,
    STALLED_SECONDS,
    Application,
    Event,
    Receive,
    handing_over_files,
    with_whole_response,
)

# SQLite has one writer, so more threads only add waiting for its lock.
THREADS = 4


def with_whole_body(inner: Application) -> Application:
    """Receive a request before giving it a thread, or four slow uploads would stop the site."""

    async def application(scope: Event, receive: Receive, send: Any) -> None:
        length = dict(scope.get("headers", ())).get(b"content-length", b"0").decode("latin1")
        if length == "0" or is_too_large(length, scope.get("path", "")):
            # Django reads no body in either case.
            return await inner(scope, receive, send)
        with SpooledTemporaryFile(max_size=CHUNK_BYTES) as body:
            more = True
            while more:
                try:
                    event = await asyncio.wait_for(receive(), STALLED_SECONDS)
                except TimeoutError:
                    headers = [(b"connection", b"close")]
                    await send({"type": "http.response.start", "status": 408, "headers": headers})
                    await send({"type": "http.response.body"})
                    return None
                if event["type"] == "http.disconnect":
                    return None  # Half a ballot must never be read as a whole one.
                body.write(event.get("body", b""))
                more = event.get("more_body", False)
            size = body.tell()
            body.seek(0)

            async def replay() -> Event:
                chunk = body.read(CHUNK_BYTES)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

            return await inner(scope, replay, send)

    return application


def create_application() -> Application:
    django: Any = WSGIMiddleware(handing_over_files(get_wsgi_application()), THREADS)  # type: ignore[arg-type]
    pages = with_whole_body(with_whole_response(django))
    from cmas_site import metrics, sockets  # Their models load only once Django is set up.

    pages = with_liveness(metrics.with_metrics(pages))
    router: Application = ProtocolTypeRouter({"http": pages, "websocket": sockets.application})
    return router
