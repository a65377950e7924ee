"""Who gets a seat, and how long it is kept for them."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from deliberation import presence
from deliberation.models import Deliberation, Participant, Stage

LONG_ROUND_MINUTES = 4 * 60
"""From this length people come and go, so being away does not mean having left."""


def is_long(stage: Stage) -> bool:
    return (stage.minutes or 0) >= LONG_ROUND_MINUTES


def members(deliberation: Deliberation) -> QuerySet[Participant]:
    return deliberation.participants.filter(has_left=False)


def expected(stage: Stage) -> QuerySet[Participant]:
    everyone = members(stage.deliberation)
    if is_long(stage):
        return everyone
    return everyone.filter(Q(in_person=True) | Q(seen_at__gte=presence.cutoff()))


def patience(stage: Stage) -> timedelta:
    """A quarter of the round, from 2 to 10 minutes."""
    return timedelta(minutes=min(max((stage.minutes or 20) / 4, 2), 10))


def fewest(deliberation: Deliberation) -> int:
    """A room with fewer people than this is too small to talk in."""
    return 3 if deliberation.room_size > 4 else 2


def most(deliberation: Deliberation) -> int:
    """Latecomers can fill a room to this size."""
    return deliberation.room_size + max(2, deliberation.room_size // 2)


def is_one_room(stage: Stage) -> bool:
    return stage.kind == Stage.Kind.PLENARY or stage.deliberation.grouping == "large"
