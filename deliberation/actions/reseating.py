"""Keeping rooms going when people do not come, or drop out."""

import time
from importlib import import_module

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from deliberation import presence
from deliberation.actions import seating
from deliberation.actions.locking import lock
from deliberation.models import Deliberation, Stage
from deliberation.seating import attendance

_STARTED = time.monotonic()


def keep_rooms_going() -> None:
    """A chore."""
    # While the site was down nobody could be seen, so give them time to come back.
    has_settled = time.monotonic() - _STARTED > presence.AWAY_AFTER.total_seconds()
    running = Stage.objects.filter(state=Stage.State.CURRENT, kind=Stage.Kind.ROUND)
    for stage in running.select_related("deliberation"):
        reseat(stage, free_absent=has_settled)


def prepare_search() -> None:
    """A chore: compile the search in the lobby, and not while a starting round holds the lock."""
    if Deliberation.objects.filter(phase=Deliberation.Phase.LOBBY).exists():
        import_module("deliberation.engine.groupings.swapping")


def reseat(stage: Stage, free_absent: bool = True) -> None:
    """Free the seats of those who have gone, then merge the rooms that are too small."""
    seats = stage.seats.held().select_related("room")
    gone = Q(participant__has_left=True)
    if free_absent and _can_be_missed(stage):
        gone |= _abandoned(stage)
    # Looked at first without the lock, which would hold up everybody's chat.
    if seats.filter(gone).exists() or _has_small_room(stage):
        with transaction.atomic():
            if lock(stage.deliberation).current_stage() == stage:
                seating.free(seats.filter(gone))
                seating.merge_small_rooms(stage)


def _can_be_missed(stage: Stage) -> bool:
    patience = attendance.patience(stage)
    is_young = stage.started_at is None or stage.started_at > timezone.now() - patience
    if attendance.is_long(stage) or is_young:
        return False
    # With nobody there it is a break, and nobody is kept waiting.
    return presence.present(stage.deliberation).exists()


def _abandoned(stage: Stage) -> Q:
    since = timezone.now() - attendance.patience(stage)
    away = Q(participant__seen_at__lt=since) | Q(participant__seen_at=None)
    maybe_in_the_call = Q(attended=True, room__video_link__gt="")
    return away & Q(participant__in_person=False) & ~maybe_in_the_call


def _has_small_room(stage: Stage) -> bool:
    rooms = stage.seats.held().order_by().values_list("room")
    sizes = rooms.annotate(
        size=Count("pk"), listed=Count("pk", filter=Q(participant__in_person=True))
    )
    fewest = attendance.fewest(stage.deliberation)
    return len(sizes) > 1 and any(size < fewest and not listed for _room, size, listed in sizes)
