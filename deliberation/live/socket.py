"""A room's socket. The page first says what it has, and may then send messages."""

import asyncio
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.utils import translation

from deliberation import passes
from deliberation.actions import chat, turns
from deliberation.live import feed, frames
from deliberation.models import Deliberation, Seat
from foundation.live import threads
from foundation.live.sockets import LiveSocket
from foundation.messages import InputError

GREETING_SECONDS = 30


class RoomSocket(LiveSocket):
    async def admit(self, cookies: dict[str, str], **arguments: Any) -> bool:
        asked = parse_qs(self.scope["query_string"].decode("latin1")).get("language", [""])[0]
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.greeting: asyncio.Future[frames.Reader] = asyncio.Future()
        seat = await threads.read(_seat, arguments["key"], arguments["room"], cookies)
        if seat is None or feed.sockets_of(seat, self.language) >= feed.MOST_SOCKETS_EACH:
            return False
        self.seat = seat
        await threads.write(turns.arrive, seat)
        return True

    async def attend(self) -> None:
        try:
            reader = await asyncio.wait_for(self.greeting, GREETING_SECONDS)
        except TimeoutError:
            return self.hang_up()
        listener = feed.Listener(self, self.seat.participant_id, reader)
        with feed.listening(self.seat.room, self.language, listener):
            await asyncio.Future()

    async def hear(self, frame: dict[str, Any]) -> None:
        text, form_key = frame.get("text"), frame.get("form_key")
        reader = frames.Reader.parse(frame.get("revision"), frame.get("digests"))
        if reader and not self.greeting.done():
            self.greeting.set_result(reader)
        elif isinstance(text, str) and isinstance(form_key, str) and form_key.isascii():
            self.post(frames.receipt(form_key, await self._refusal_of(text, form_key)))
        else:
            self.hang_up()

    async def _refusal_of(self, text: str, form_key: str) -> str:
        try:
            await threads.write(chat.say, self.seat, text, form_key)
        except InputError as refusal:
            with translation.override(self.language):
                return refusal.render(translation.gettext)
        return ""


def _seat(key: str, room: int, cookies: dict[str, str]) -> Seat | None:
    deliberation = Deliberation.objects.filter(key=key).first()
    participant = deliberation and passes.holder(deliberation, cookies)
    if not participant or participant.has_left:
        return None
    seats = participant.seats.held().select_related("room__stage__deliberation__election")
    return next((seat for seat in seats if seat.room_id == room), None)
