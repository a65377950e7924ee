"""The real ASGI application, with the database on its own threads."""

import asyncio
import html
import json
import threading
from contextlib import AsyncExitStack

import pytest
from asgiref.testing import ApplicationCommunicator
from django.db import Error, connection, transaction

from cmas_site.sockets import application
from deliberation import news
from deliberation.actions import chat
from deliberation.live import feed, frames
from deliberation.models import Seat
from foundation.live import hub as hub_module
from foundation.live import threads
from foundation.live.news import hub
from foundation.live.templatetags.live import follow
from tests.deliberation.factories import Talk

pytestmark = pytest.mark.django_db(transaction=True)


class Socket(ApplicationCommunicator):
    async def send(self, **frame):
        await self.send_input({"type": "websocket.receive", "text": json.dumps(frame)})

    async def until(self, words):
        """Everything up to the frame with these words, or to the socket's closing."""
        heard = ""
        while words not in heard:
            event = await self.receive_output(10)
            heard += event.get("text", "CLOSED")
        return heard

    async def leave(self):
        await self.send_input({"type": "websocket.disconnect", "code": 1001})
        await self.wait(10)


@pytest.fixture
def talk(monkeypatch):
    monkeypatch.setattr(hub_module, "SWEEP_SECONDS", 60)
    talk = Talk()
    talk.room, talk.other = talk.round([0, 1], [2, 3])
    talk.path = talk.room.get_absolute_url() + "socket/"
    talk.cookies = [talk.browser(n).cookies.output(attrs=[], header="") for n in range(4)]
    talk.seats = [talk.seat(n) for n in range(4)]
    return talk


def play(talk, story):
    async def main():
        async def open_socket(person=None, path=talk.path, origin="http://localhost", revision=0):
            cookie = "" if person is None else talk.cookies[person]
            headers = {"host": "localhost", "origin": origin, "cookie": cookie}
            scope = {"type": "websocket", "path": path, "query_string": b""}
            scope["headers"] = [(k.encode(), v.encode()) for k, v in headers.items()]
            socket = Socket(application, scope)
            stack.push_async_callback(socket.leave)
            await socket.send_input({"type": "websocket.connect"})
            if (await socket.receive_output(10))["type"] != "websocket.accept":
                return None
            if person is not None:
                await socket.send(revision=str(revision), digests="")
                socket.first = await socket.until("room-news")
            return socket

        async with AsyncExitStack() as stack:
            await story(open_socket)
        assert not feed._feeds
        assert not hub._followers

    try:
        asyncio.run(main())
    finally:
        threads.close_connections()


def test_messages_arrive_once_and_in_order_and_a_page_catches_up(talk):
    async def story(open_socket):
        speaker, listener = await open_socket(0), await open_socket(1)
        for number in (1, 1, 2, 3):
            await speaker.send(text=f"Point {number}", form_key="key")
        heard = await listener.until("Point 3")
        assert [part[0] for part in heard.split("Point ")[1:]] == ["1", "2", "3"]
        back = await open_socket(1, revision=1)
        assert [part[0] for part in back.first.split("Point ")[1:]] == ["2", "3"]

        await speaker.send(text="x" * 2001, form_key="long")
        assert "the most is 2000" in await speaker.until('data-key="long"')
        await threads.write(news.panel_changed, talk.room, "arguments")
        before, after = (
            json.loads(html.unescape(frame.split('data-panels="')[1].split('"')[0]))
            for frame in (heard, await listener.until("room-news"))
        )
        assert [name for name in after if after[name] != before[name]] == ["arguments"]
        await speaker.send(text=["not text"], form_key="key")
        await speaker.until("CLOSED")

    play(talk, story)


def test_nobody_hears_or_writes_a_room_that_is_not_theirs(talk):
    async def story(open_socket):
        assert await open_socket() is None
        assert await open_socket(2) is None
        assert await open_socket(0, origin="http://localhost:81") is None
        assert await open_socket(0, path="/nowhere/") is None
        stays, moved = await open_socket(0), await open_socket(1)

        # With no news of the move, so that only the check at each delivery can stop it.
        await threads.write(lambda: Seat.objects.filter(pk=talk.seats[1].pk).update(given_up=True))
        await moved.send(text="Still here", form_key="a")
        assert "no longer in this room" in await moved.until("room-receipt")
        await stays.send(text="Between us", form_key="b")
        assert "Still here" not in await stays.until("Between us")
        assert await moved.until("CLOSED") == frames.LEAVE + "CLOSED"
        assert await open_socket(1) is None

        await threads.write(talk.finish)
        await threads.write(news.course_changed, talk.deliberation)
        assert frames.LEAVE in await stays.until("CLOSED")

    play(talk, story)


def test_news_comes_from_another_process_but_not_from_a_rollback(talk, monkeypatch):
    monkeypatch.setattr(hub_module, "SWEEP_SECONDS", 0.01)
    path = follow(news.course_topic(talk.deliberation.pk)).split('"')[1]

    @transaction.atomic
    def think_better_of_it():
        news.course_changed(talk.deliberation)
        transaction.set_rollback(True)

    async def story(open_socket):
        assert await open_socket(path=path.replace("/live/", "/live/x")) is None
        waiting, seated = await open_socket(path=path), await open_socket(0)
        for _ in ("on opening", "at the first sweep"):
            await waiting.until("news")
        await threads.write(think_better_of_it)
        assert await waiting.receive_nothing(0.1)
        monkeypatch.setattr(hub, "tell", lambda stamps: None)
        await threads.write(news.course_changed, talk.deliberation)
        await threads.write(chat.announce, talk.room, "From the worker")
        assert await waiting.until("news") == "news"
        assert "Announcement" in await seated.until("From the worker")

    play(talk, story)


def test_a_write_that_fails_takes_no_other_in_its_commit_with_it(talk):
    def announce(text):
        chat.announce(talk.room, text)
        if text == "Undone":
            raise ValueError(text)
        return text

    async def story(open_socket):
        held = threading.Event()
        writes = [threads.write(held.wait), *(threads.write(announce, text) for text in texts)]
        outcomes = asyncio.gather(*writes, return_exceptions=True)
        asyncio.get_running_loop().call_soon(held.set)
        assert list(map(repr, await outcomes))[1:] == ["'One'", "ValueError('Undone')", "'Two'"]

    texts = ["One", "Undone", "Two"]
    play(talk, story)
    assert list(talk.room.messages.values_list("number", "text")) == [(1, "One"), (2, "Two")]


def test_no_write_is_confirmed_if_a_later_one_loses_their_transaction(talk):
    def lose_it():
        connection.connection.execute("ROLLBACK")  # As a full disk or a lost server does.

    async def story(open_socket):
        held = threading.Event()
        works = [held.wait, lambda: chat.announce(talk.room, "Lost"), lose_it]
        outcomes = asyncio.gather(*map(threads.write, works), return_exceptions=True)
        asyncio.get_running_loop().call_soon(held.set)
        assert isinstance((await outcomes)[1], Error)

    play(talk, story)
    assert not talk.room.messages.exists()
