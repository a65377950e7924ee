import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator

from foundation.live.sockets import MOST_UNSENT, LiveSocket, is_from_own_page


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("https://vote.example.org", "vote.example.org", True),
        ("http://localhost:8000", "localhost:8000", True),
        ("http://vote.example.org", "vote.example.org", False),
        ("https://vote.example.org:8443", "vote.example.org", False),
        ("https://blog.vote.example.org", "vote.example.org", False),
        ("http://localhost:3000", "localhost:8000", False),
        ("http://other.example", "other.example", False),
        ("null", "localhost", False),
        ("", "localhost", False),
    ],
)
def test_only_the_sites_exact_origin_may_open_a_socket(settings, origin, host, allowed):
    settings.PUBLIC_URL, settings.HTTPS = "https://vote.example.org", True
    settings.ALLOWED_HOSTS = ["localhost", "vote.example.org"]
    assert is_from_own_page({b"origin": origin.encode(), b"host": host.encode()}) is allowed


class Echo(LiveSocket):
    async def admit(self, cookies):
        return True

    async def attend(self):
        await asyncio.Future()

    async def hear(self, frame):
        for _ in range(frame["times"]):
            self.post("echo")


@pytest.mark.parametrize(
    ("frames", "echoes", "closed"),
    [
        (['{"times": 1}'] * 20, 20, False),
        (['{"times": 1}'] * 25, 20, True),
        (['{"times": 1000}'], MOST_UNSENT, True),
        (["[]"], 0, True),
        (["[" * 60_000], 0, True),
        ([None], 0, True),
    ],
    ids=["usual", "flood", "slow reader", "not an object", "nested", "binary"],
)
def test_a_flood_a_backlog_or_nonsense_closes_the_socket(frames, echoes, closed):
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]
    scope = {"type": "websocket", "headers": headers, "url_route": {"kwargs": {}}}

    async def main():
        socket = ApplicationCommunicator(Echo.as_asgi(), scope)
        await socket.send_input({"type": "websocket.connect"})
        for frame in frames:
            await socket.send_input({"type": "websocket.receive", "text": frame, "bytes": b"?"})
        events = [(await socket.receive_output(5))["type"] for _ in range(1 + echoes + closed)]
        assert await socket.receive_nothing(0.01)
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(5)
        return events[1:]

    assert asyncio.run(main()) == ["websocket.send"] * echoes + ["websocket.close"] * closed
