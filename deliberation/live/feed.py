"""One task for each room with sockets open, which reads the room whenever it has news."""

import asyncio
import logging
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import Error
from django.utils import timezone, translation

from deliberation import news, presence
from deliberation.live import frames, statements
from deliberation.live.scene import panel_marks, scene_of
from deliberation.models import Room, Seat
from deliberation.panels import PANELS
from foundation.live import threads
from foundation.live.hub import Follower
from foundation.live.news import hub
from foundation.live.sockets import LiveSocket

logger = logging.getLogger(__name__)

# Going away is not an event, so it has to be looked for.
REDRAW_SECONDS = 20
MOST_SOCKETS_EACH = 8
FRAMES_A_SECOND = 2500
"""For one room. A plenary's news goes out in batches, and leaves time for the rest of the site."""

_feeds: dict[tuple[int, str], "Feed"] = {}


@dataclass(frozen=True)
class Listener:
    socket: LiveSocket
    participant: int
    reader: frames.Reader


def sockets_of(seat: Seat, language: str) -> int:
    feed = _feeds.get((seat.room_id, language))
    return sum(it.participant == seat.participant_id for it in feed.listeners) if feed else 0


@contextmanager
def listening(room: Room, language: str, listener: Listener) -> Iterator[None]:
    key = room.pk, language
    feed = _feeds.get(key) or _feeds.setdefault(key, Feed(room, language))
    feed.listeners.append(listener)
    feed.follower.wake(news.chat_topic(room.pk))
    try:
        yield
    finally:
        feed.listeners.remove(listener)
        if not feed.listeners:
            for task in _feeds.pop(key).tasks:
                task.cancel()


class Feed:
    def __init__(self, room: Room, language: str) -> None:
        self.room = room
        self.language = language
        self.listeners: list[Listener] = []
        self.follower = Follower()
        self.drawings: dict[int, frames.Drawing] = {}
        self.tasks = [asyncio.create_task(self._run()), asyncio.create_task(self._keep_present())]

    async def _run(self) -> None:
        room = self.room
        chat = news.chat_topic(room.pk)
        scene = {news.people_topic(room.pk), news.course_topic(room.stage.deliberation_id)}
        panels = {topic for panel in PANELS for topic in news.panel_topics(room, panel.name)}
        redraw_at = 0.0
        with hub.following({chat} | scene | panels, self.follower):
            while True:
                woken_by = await self.follower.wait(max(0, redraw_at - time.monotonic()))
                redraw = bool(woken_by & scene) or time.monotonic() >= redraw_at
                if redraw:
                    redraw_at = time.monotonic() + _about(REDRAW_SECONDS)
                try:
                    if woken_by & panels and not redraw:
                        marks = await threads.read(panel_marks, room)
                        self.drawings = {
                            pk: replace(it, panels=marks) for pk, it in self.drawings.items()
                        }
                    await self._deliver(redraw)
                except Exception:
                    logger.exception("Could not bring a room up to date")
                    for listener in self.listeners:
                        listener.socket.hang_up()
                await asyncio.sleep(len(self.listeners) / FRAMES_A_SECOND)

    async def _deliver(self, redraw: bool) -> None:
        listeners = [it for it in self.listeners if not it.socket.has_hung_up]
        oldest = min((listener.reader.revision for listener in listeners), default=0)
        changes, seated = await threads.read(self._read, oldest, redraw)
        for listener in listeners:
            drawing = self.drawings.get(listener.participant)
            is_lost = changes is None and listener.reader.revision == oldest
            if listener.participant not in seated or is_lost:
                listener.socket.post(frames.LEAVE)
                listener.socket.hang_up()
            elif changes is None or drawing is None:
                # Held up by a page that is too far behind, or seated since the last drawing.
                self.follower.wake(news.people_topic(self.room.pk))
            elif frame := listener.reader.catch_up(changes, drawing):
                listener.socket.post(frame)

    def _read(self, revision: int, redraw: bool) -> tuple[list[tuple[int, str]] | None, set[int]]:
        zone = self.room.stage.deliberation.election.zone
        with translation.override(self.language), timezone.override(zone):
            if redraw:
                self.drawings = self._draw()
            changes = frames.changes_since(self.room, revision)
        # Read last, so that nothing said after a person left can reach them.
        return changes, statements.seated(self.room.pk)

    def _draw(self) -> dict[int, frames.Drawing]:
        room = Room.objects.select_related("stage__deliberation").filter(pk=self.room.pk).first()
        if room is None:
            return {}
        scene = scene_of(room)
        drawn = frames.draw(scene, scene.standings.values())
        return {pk: drawn[standing] for pk, standing in scene.standings.items()}

    async def _keep_present(self) -> None:
        while True:
            await asyncio.sleep(_about(presence.WRITE_EVERY.total_seconds()))
            try:
                await threads.write(presence.touch_all, {it.participant for it in self.listeners})
            except Error:
                logger.exception("Could not note who is present")


def _about(seconds: float) -> float:
    """Rooms all open at once, and must not all do their chores at once."""
    return seconds * random.uniform(0.5, 1.5)
