"""Whatever a socket is sent, it answers or hangs up, and raises no error."""

import asyncio
import json
from urllib.parse import quote

import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from cmas_site.sockets import application
from deliberation.actions import chat
from deliberation.live import feed
from foundation.live import threads
from foundation.live.templatetags.live import follow
from tests.deliberation.factories import Talk
from tests.deliberation.rooms.test_sockets import Socket
from tests.hostile import awkward
from tests.hostile.awkward import EFFORT, SEED
from tests.hostile.damage import UNSTORABLE
from tests.hostile.marking import SCRIPT

pytestmark = pytest.mark.django_db(transaction=True)

texts = st.sampled_from([*awkward.VALUES, SCRIPT]) | st.text(max_size=9)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)
objects = st.one_of(
    st.fixed_dictionaries({"text": texts, "form_key": st.just("key") | texts}),
    st.fixed_dictionaries({"revision": st.sampled_from(awkward.NUMBERS), "digests": anything}),
    st.dictionaries(st.sampled_from(["text", "form_key", "revision", "digests"]), anything),
)
frames = st.one_of(
    objects.map(lambda value: {"text": json.dumps(value)}),
    objects.map(lambda value: {"text": json.dumps(value)}),
    anything.map(lambda value: {"text": json.dumps(value)}),
    texts.map(lambda text: {"text": text}),
    st.binary(max_size=9).map(lambda data: {"bytes": data}),
)


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(chat, "MOST_IN_A_BURST", 10**6)
    talk = Talk()
    (room,) = talk.round([0, 1, 2, 3])
    room.path = room.get_absolute_url() + "socket/"
    room.news_path = follow("a topic").split('"')[1]
    room.cookie = talk.browser(0).cookies.output(attrs=[], header="")
    yield room
    threads.close_connections()


async def visit(path, sent=(), query="", **headers):
    """What the socket says, up to its answer to a last, sound message. Its errors are raised."""
    headers = {"host": "localhost", "origin": "http://localhost"} | headers
    scope = {"type": "websocket", "path": path, "query_string": query.encode()}
    scope["headers"] = [(k.encode(), v.encode(errors="surrogatepass")) for k, v in headers.items()]
    socket = Socket(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    heard = "REFUSED"
    if (await socket.receive_output(10))["type"] == "websocket.accept":
        for frame in sent:
            await socket.send_input({"type": "websocket.receive", **frame})
        await socket.send(text="Last", form_key="last")
        heard = ""
        while not ('data-key="last"' in heard or heard.endswith("CLOSED")):
            heard += (await socket.receive_output(10)).get("text", "CLOSED")
    await socket.leave()
    return heard


def test_frames(room, caplog):
    greeting = {"text": json.dumps({"revision": "999999", "digests": ""})}

    @seed(SEED)
    @settings(max_examples=20 * EFFORT, database=None)
    @given(frames, st.booleans())
    @example({"text": json.dumps({"text": f"a\0\ud800{SCRIPT}", "form_key": SCRIPT})}, True)
    def send(frame, has_greeted):
        sent = [greeting] * has_greeted + [frame]
        heard = asyncio.run(visit(room.path, sent, cookie=room.cookie))
        assert heard != "REFUSED"
        assert b"<xss>" not in heard.encode()
        assert asyncio.run(visit(room.news_path, sent)).endswith("CLOSED")

    send()
    said = list(room.messages.values_list("text", flat=True))
    assert f"a{SCRIPT}" in said
    assert not UNSTORABLE.search(repr(said))
    assert not feed._feeds
    assert not [record for record in caplog.records if record.exc_info]


def test_addresses_and_headers(room):
    key, name = room.stage.deliberation.key, room.cookie.partition("=")[0]
    for value in awkward.VALUES if EFFORT > 1 else ("a\0b", "9" * 400, "http://["):
        part = value.encode(errors="replace").decode()  # As the server reads an address.
        for path, changed in (
            (room.path.replace(key, part), {}),
            (room.path.replace(f"/{room.pk}/socket", f"/{part}/socket"), {}),
            (f"/live/{part}/", {}),
            (room.path, {"cookie": f"{name}={value}"}),
            (room.path, {"host": value}),
            (room.path, {"origin": value}),
        ):
            assert asyncio.run(visit(path, **{"cookie": room.cookie} | changed)) == "REFUSED"
        asked = visit(room.path, query=f"language={quote(part)}", cookie=room.cookie)
        assert 'data-key="last"' in asyncio.run(asked)
