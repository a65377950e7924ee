"""The reads that every message costs. Plain SQL, since the ORM spends most of a core on them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import connection

from deliberation.models import Message

_HELD = """
    FROM deliberation_seat AS seat
    JOIN deliberation_stage AS stage ON stage.id = seat.stage_id
    JOIN deliberation_participant AS person ON person.id = seat.participant_id
    WHERE seat.room_id = %s AND stage.state = 'current'
        AND NOT seat.given_up AND NOT person.has_left
"""


def seated(room: int) -> set[int]:
    """The participants who may read the room."""
    return {person for (person,) in _rows(f"SELECT person.id {_HELD}", room)}


def is_muted(room: int, seat: int) -> bool | None:
    """None unless that seat is held in that room."""
    rows = _rows(f"SELECT person.muted {_HELD} AND seat.id = %s", room, seat)
    return bool(rows[0][0]) if rows else None


def latest(room: int) -> tuple[int, int]:
    """The highest number and the highest revision."""
    ((number, revision),) = _rows(
        """SELECT (SELECT MAX(number) FROM deliberation_message WHERE room_id = %s),
                  (SELECT MAX(revision) FROM deliberation_message WHERE room_id = %s)""",
        room,
        room,
    )
    return number or 0, revision or 0


def recent(room: int, author: int, since: datetime, digest: str) -> dict[str, int]:
    """Ids by digest: the author's messages since then, and any with that digest."""
    rows = _rows(
        """SELECT digest, id FROM deliberation_message
           WHERE author_id = %s AND room_id = %s AND digest <> '' AND ("at" > %s OR digest = %s)""",
        author,
        room,
        connection.ops.adapt_datetimefield_value(since),
        digest,
    )
    return dict(rows)


def revised_after(room: int, revision: int, most: int) -> list[Message]:
    """Oldest change first, each with `author_name`."""
    messages = Message.objects.raw(
        """SELECT message.*, person.name AS author_name
           FROM deliberation_message AS message
           LEFT JOIN deliberation_participant AS person ON person.id = message.author_id
           WHERE message.room_id = %s AND message.revision > %s
           ORDER BY message.revision LIMIT %s""",
        [room, revision, most],
    )
    return list(messages)


def _rows(statement: str, *values: Any) -> Sequence[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        rows: Sequence[Any] = cursor.fetchall()
        return rows
