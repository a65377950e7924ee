"""Writing in a room. Moderation does its own logging."""

import hashlib
import re
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from deliberation import news
from deliberation.live import statements
from deliberation.models import Message, Room, Seat
from foundation.database import save_fields
from foundation.live.news import publish
from foundation.messages import InputError, _

LONGEST = 2000
MOST_IN_A_BURST = 10
BURST = timedelta(seconds=15)

# Control codes, halves of characters, and the marks that would turn the rest of a line round.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202d\u202e]")


def say(seat: Seat, text: str, form_key: str) -> Message:
    """The same text from the same form is said once, however often it is sent."""
    text = _UNSAFE.sub("", text).strip()
    if not text:
        raise InputError(_("Type a message first."))
    if len(text) > LONGEST:
        raise InputError(
            _(
                "Your message has %(length)s characters, and the most is %(most)s. "
                "Shorten it, or send it in parts."
            ),
            length=len(text),
            most=LONGEST,
        )
    digest = hashlib.sha256(ascii((form_key, text)).encode()).hexdigest()[:32]
    with transaction.atomic():
        claim_floor(seat)
        recent = statements.recent(
            seat.room_id, seat.participant_id, timezone.now() - BURST, digest
        )
        if digest in recent:
            return Message.objects.get(pk=recent[digest])
        if len(recent) >= MOST_IN_A_BURST:
            raise InputError(
                _("You are sending messages very fast. Wait a few seconds, then send this again.")
            )
        return _add(seat.room_id, author_id=seat.participant_id, text=text, digest=digest)


def claim_floor(seat: Seat) -> None:
    """Lock the room, and refuse unless the seat's holder may speak in it at this moment."""
    lock(seat.room_id)
    muted = statements.is_muted(seat.room_id, seat.pk)
    if muted is None:
        raise InputError(_("You are no longer in this room, so that was not sent."))
    if muted:
        raise InputError(_("A moderator has muted you. You can still read what the others say."))


def lock(room: int) -> None:
    """Make a room's changes commit in the order of their numbers. SQLite has one writer anyway."""
    if connection.features.has_select_for_update:
        Room.objects.select_for_update().filter(pk=room).order_by().exists()


@transaction.atomic
def announce(room: Room, text: str) -> Message:
    lock(room.pk)
    return _add(room.pk, kind=Message.Kind.ANNOUNCEMENT, text=_UNSAFE.sub("", text).strip())


@transaction.atomic
def set_hidden(message: Message, hidden: bool) -> None:
    _revise(message, hidden=hidden)


@transaction.atomic
def erase(messages: QuerySet[Message]) -> None:
    """Take the words and their author out of the record and off open pages. The number stays."""
    for message in messages.order_by("room_id", "number"):
        _revise(message, text="", author=None, digest="")


def _add(room: int, **fields: object) -> Message:
    publish(news.chat_topic(room))
    number, revision = statements.latest(room)
    return Message.objects.create(room_id=room, number=number + 1, revision=revision + 1, **fields)


def _revise(message: Message, **changes: object) -> None:
    lock(message.room_id)
    changes["revision"] = statements.latest(message.room_id)[1] + 1
    save_fields(message, **changes)
    publish(news.chat_topic(message.room_id))
