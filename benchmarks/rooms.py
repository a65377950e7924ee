"""1,000 people in 100 rooms send 100 messages a second, over real sockets to `cmas serve`.

It fails if any message is lost, doubled, reordered or sent to the wrong room. The peer is a bare
relay on the same sockets, which stores and checks nothing: what the machine itself costs.
"""

import asyncio
import json
import multiprocessing
import random
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, broadcast, serve

from benchmarks.measuring import Inputs, Row
from benchmarks.own_site import start_site
from tests.site_process import running_site

ROOMS, ROOM_SIZE, A_SECOND = 100, 10, 100
SECONDS = 45  # Long enough for each room's periodic redrawing and notes of presence.
SAID = re.compile(r"point (\d+)\.")


@dataclass
class Person:
    path: str
    cookie: str
    name: str
    heard: list[tuple[int, float]] = field(default_factory=list)


def seat_people(folder: str, rooms: int, size: int) -> list[Person]:
    start_site(folder)
    return fill_rooms(rooms, size)


def fill_rooms(rooms: int, size: int) -> list[Person]:
    from django.db import transaction
    from django.http import HttpResponse
    from django.utils import timezone

    from deliberation import passes
    from deliberation.models import Deliberation
    from elections.models import Election
    from foundation.access.models import Organisation

    people = []
    with transaction.atomic():
        election = Election.objects.create(
            organisation=Organisation.objects.get(), title="Parks", timezone="UTC"
        )
        deliberation = Deliberation.objects.create(election=election, phase="running")
        now = timezone.now()
        stage = deliberation.stages.create(
            position=0, kind="round", state="current", started_at=now
        )
        for number in range(rooms):
            room = stage.rooms.create(number=number + 1)
            for place in range(size):
                name = f"Person {number}-{place}"
                participant = deliberation.participants.create(subject=name, name=name, seen_at=now)
                room.seats.create(stage=stage, participant=participant)
                passes.let_in(response := HttpResponse(), participant)
                cookie = f"{passes.COOKIE}={response.cookies[passes.COOKIE].value}"
                people.append(Person(room.get_absolute_url() + "socket/", cookie, name))
    return people


def relay(parent: Connection) -> None:
    rooms: dict[str, list[ServerConnection]] = defaultdict(list)

    async def attend(socket: ServerConnection) -> None:
        rooms[socket.request.path].append(socket)
        await socket.send(await socket.recv())
        async for frame in socket:
            broadcast(rooms[socket.request.path], frame)

    async def main() -> None:
        async with serve(attend, "127.0.0.1", 0, compression=None) as server:
            parent.send(server.sockets[0].getsockname()[1])
            await server.serve_forever()

    asyncio.run(main())


async def talk(url: str, people: list[Person], a_second: int, seconds: int) -> list[float]:
    """The milliseconds that each delivery took."""
    doors = asyncio.Semaphore(50)

    async def enter(person: Person) -> ClientConnection:
        async with doors:
            socket = await connect(
                url.replace("http", "ws") + person.path,
                origin=url,
                additional_headers={"Cookie": person.cookie},
                proxy=None,
                open_timeout=60,
                ping_interval=None,
            )
            await socket.send(json.dumps({"revision": "0", "digests": ""}))
            await socket.recv()
            person.heard.clear()
            listeners.append(asyncio.create_task(listen(person, socket)))
            return socket

    async def listen(person: Person, socket: ClientConnection) -> None:
        async for frame in socket:
            person.heard += [(int(said), time.perf_counter()) for said in SAID.findall(frame)]

    listeners: list[asyncio.Task[None]] = []
    sockets = await asyncio.gather(*map(enter, people))
    await asyncio.sleep(2)
    chance = random.Random(1)
    speakers, sent_at = [], []
    due = time.perf_counter()
    for number in range(a_second * seconds):
        due += chance.expovariate(a_second)
        await asyncio.sleep(due - time.perf_counter())
        speakers.append(chance.randrange(len(people)))
        sent_at.append(time.perf_counter())
        text = f"The park by the school matters most to me, and that is point {number}."
        await sockets[speakers[-1]].send(json.dumps({"text": text, "form_key": str(number)}))
    expected = defaultdict(list)
    for number, speaker in enumerate(speakers):
        expected[people[speaker].path].append(number)
    for _ in range(60):
        await asyncio.sleep(1)
        if all(len(person.heard) >= len(expected[person.path]) for person in people):
            break
    await asyncio.gather(*(socket.close() for socket in sockets), *listeners)
    check(people, speakers, expected)
    return [1000 * (at - sent_at[said]) for person in people for said, at in person.heard]


def check(people: list[Person], speakers: list[int], expected: dict[str, list[int]]) -> None:
    orders: dict[str, list[int]] = {}
    for index, person in enumerate(people):
        heard = [said for said, _ in person.heard]
        own = [said for said in heard if speakers[said] == index]
        if sorted(heard) != expected[person.path]:
            raise SystemExit("A message was lost, doubled or sent to the wrong room.")
        if heard != orders.setdefault(person.path, heard) or own != sorted(own):
            raise SystemExit("Messages were reordered.")


def run(inputs: Inputs | None, seconds: int = SECONDS) -> Iterator[Row]:
    from cmas_site.server import allow_many_connections

    allow_many_connections()
    processes = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "data")
        with ProcessPoolExecutor(1, processes) as pool:
            people = pool.submit(seat_people, str(folder), ROOMS, ROOM_SIZE).result()
        with running_site("serve", folder) as site:
            try:
                ours = asyncio.run(talk(site.url, people, A_SECOND, seconds))
            finally:
                if "Traceback" in site.output:
                    raise SystemExit(site.output)
    here, there = processes.Pipe()
    peer = processes.Process(target=relay, args=[there], daemon=True)
    peer.start()
    theirs = asyncio.run(talk(f"http://127.0.0.1:{here.recv()}", people, A_SECOND, seconds // 3))
    peer.terminate()
    for percent in (50, 95, 99):
        mine, peers = (statistics.quantiles(times, n=100)[percent - 1] for times in (ours, theirs))
        task = f"{len(ours):,} deliveries in rooms: {percent}% within"
        yield Row(task, mine, "A bare relay", peers, "ms")


if __name__ == "__main__":
    print(*run(None, *map(int, sys.argv[1:])), sep="\n")
