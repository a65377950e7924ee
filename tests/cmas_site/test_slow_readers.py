import asyncio

import pytest
from a2wsgi import WSGIMiddleware

from cmas_site.asgi import on_threads


@pytest.mark.parametrize(("serve", "frees"), [(on_threads, True), (WSGIMiddleware, False)])
def test_a_stream_is_made_whole_while_its_reader_stalls(serve, frees):
    pieces = [bytes([number]) * 20_000 for number in range(100)]
    made, received = [], []

    def stream(environ, start_response):
        start_response("200 OK", [])
        for piece in pieces:
            made.append(piece)
            yield piece

    async def visit():
        stalled, reading = asyncio.Event(), asyncio.Event()

        async def send(event):
            stalled.set()
            await reading.wait()
            received.append(event.get("body", b""))

        scope = {"type": "http", "method": "GET", "path": "/", "query_string": b""}
        scope |= {"http_version": "1.1", "headers": []}
        request = asyncio.create_task(serve(stream, 1)(scope, None, send))
        await stalled.wait()
        finished_first = made == pieces
        reading.set()
        await request
        return finished_first

    assert asyncio.run(visit()) is frees
    assert b"".join(received) == b"".join(pieces)
