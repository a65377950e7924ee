"""The ways out of a study, and the way back for a dropout.

None of them is in the audit log, which people outside the study's team can read.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from foundation.database import forget_history
from foundation.live.news import publish
from studies.actions.locks import lock_afresh
from studies.models import Mode, Participant
from studies.signals import participant_ended

Status = Participant.Status

LEAST_PATIENCE = timedelta(minutes=30)
_NOTICED_EVERY = timedelta(seconds=10)


@transaction.atomic
def end(participant: Participant, status: str) -> None:
    """Does nothing to somebody who has ended already."""
    lock_afresh(participant)
    if participant.may_go_on and participant.status != status:
        _mark(participant, status)
        if status == Status.DECLINED:
            erase(participant)


@transaction.atomic
def withdraw(participant: Participant) -> None:
    """Delete every answer, here and in other apps. The row stays, to be counted."""
    lock_afresh(participant)
    if participant.status not in (Status.WITHDRAWN, Status.DECLINED):
        _mark(participant, Status.WITHDRAWN)
        erase(participant)


def notice(participant: Participant) -> None:
    """The person is here. A dropout takes part again, in the arm that they had."""
    now = timezone.now()
    if participant.status == Status.DROPPED:
        with transaction.atomic():
            lock_afresh(participant)
            if participant.status == Status.DROPPED:
                participant.status, participant.ended_at = Status.ACTIVE, None
                participant.seen_at = now
                participant.save(update_fields=["status", "ended_at", "seen_at"])
                publish(f"study:{participant.study_id}")
    elif participant.status == Status.ACTIVE and now - participant.seen_at > _NOTICED_EVERY:
        participant.seen_at = now
        Participant.objects.filter(pk=participant.pk, status=Status.ACTIVE).update(seen_at=now)


def drop_the_absent() -> None:
    """Free the places of people unseen for twice the study's length, and at least half an hour."""
    now = timezone.now()
    quiet = Participant.objects.filter(status=Status.ACTIVE, seen_at__lt=now - LEAST_PATIENCE)
    for participant in quiet.exclude(mode=Mode.SIMULATED).prefetch_related("version"):
        cutoff = now - max(
            LEAST_PATIENCE, timedelta(minutes=2 * participant.version.design.minutes)
        )
        if participant.seen_at < cutoff:
            with transaction.atomic():
                lock_afresh(participant)
                if participant.seen_at < cutoff:
                    end(participant, Status.DROPPED)


def _mark(participant: Participant, status: str) -> None:
    previous, participant.status = participant.status, status
    if status == Status.DROPPED:
        participant.ended_at = participant.seen_at
    elif status != Status.WITHDRAWN or participant.ended_at is None:
        participant.ended_at = timezone.now()
    participant.save(update_fields=["status", "ended_at"])
    participant_ended.send(Participant, participant=participant, previous=previous)
    publish(f"study:{participant.study_id}")


def erase(participant: Participant) -> None:
    """Inside a transaction: delete what the person gave, whatever their status."""
    for step in participant.version.design.steps:
        step.erase(participant)
    participant.pages.all().delete()
    participant.groups.clear()
    forget_history()
