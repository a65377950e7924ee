"""Who has a page open."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from deliberation.models import Deliberation, Participant

WRITE_EVERY = timedelta(seconds=20)
AWAY_AFTER = timedelta(seconds=90)
"""A browser may wake a page in a background tab only once a minute."""


def cutoff() -> datetime:
    return timezone.now() - AWAY_AFTER


def touch(participant: Participant) -> None:
    now = timezone.now()
    if participant.seen_at is None or now - participant.seen_at >= WRITE_EVERY:
        participant.seen_at = now
        touch_all([participant.pk])


def touch_all(participants: Iterable[int]) -> None:
    Participant.objects.filter(pk__in=participants).update(seen_at=timezone.now())


def is_present(participant: Participant) -> bool:
    seen_at = participant.seen_at
    return not participant.has_left and seen_at is not None and seen_at >= cutoff()


def present(deliberation: Deliberation) -> QuerySet[Participant]:
    return deliberation.participants.filter(has_left=False, seen_at__gte=cutoff())


def headcount(deliberation: Deliberation) -> int:
    """With those who are there in person, and have no page open."""
    in_person = deliberation.participants.filter(in_person=True, has_left=False)
    return (present(deliberation) | in_person).count()
