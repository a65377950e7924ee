"""Erasing what people said and who they were. Rows stay, nameless, so that figures still add up."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max, QuerySet

from deliberation.actions import chat
from deliberation.actions.joining import leave
from deliberation.actions.locking import lock
from deliberation.actions.withdrawing import erase_positions
from deliberation.models import (
    Amendment,
    Argument,
    Complaint,
    Deliberation,
    Message,
    Participant,
    PollAnswer,
    Recommendation,
)
from deliberation.models.people import new_secret
from elections.electorate.rows import in_chunks
from foundation.access.models import Organisation
from foundation.database import forget_history

_UNTRACEABLE = "erased:"


@transaction.atomic
def erase_participant(participant: Participant) -> None:
    """Once the report has their poll answers, these stay in it and only the link to them is cut.

    Taking them out would change the totals, and so show just what they had answered.
    """
    deliberation = lock(participant.deliberation)
    participant.refresh_from_db()
    is_over = deliberation.phase == Deliberation.Phase.FINISHED
    if not is_over:
        answers = PollAnswer.objects.filter(stage__deliberation=deliberation)
        answers.filter(pseudonym=participant.pseudonym).delete()
    leave(participant)
    chat.erase(participant.messages.all())
    erase_positions(participant)
    # While it runs, a scrambled mark stays: erasing is no way round a mute, nor to a second seat.
    _make_nameless(Participant.objects.filter(pk=participant.pk), keep_subject=not is_over)
    forget_history()


def sweep(organisation: Organisation, ended_before: datetime) -> int:
    """Names and chat go. Arguments and recommendations stay in the report, with no author.

    A discussion that has a host is kept for as long as the host says.
    """
    started = Deliberation.objects.exclude(phase=Deliberation.Phase.DRAFT)
    return sum(
        _expire(deliberation)
        for deliberation in started.filter(
            election__organisation=organisation, election__host_address=""
        )
        if (last := _last_activity(deliberation)) and last < ended_before
    )


def _last_activity(deliberation: Deliberation) -> datetime | None:
    """One that was abandoned halfway must not keep its people for ever."""
    times = [*deliberation.stages.aggregate(Max("started_at"), Max("ends_at")).values()]
    if deliberation.takes_people:
        times += [
            deliberation.starts_at,
            *deliberation.participants.aggregate(Max("seen_at")).values(),
        ]
    return max(filter(None, times), default=None)


def _expire(deliberation: Deliberation) -> int:
    people = deliberation.participants.exclude(subject__startswith=_UNTRACEABLE)
    if not people.exists():
        return 0
    said = Message.objects.filter(room__stage__deliberation=deliberation)
    for chunk in in_chunks(said.exclude(text="")):
        chunk.update(text="", author=None, digest="")
    with transaction.atomic():
        for written in (Argument, Recommendation, Amendment):
            written.objects.filter(author__deliberation=deliberation).update(author=None)
        Complaint.objects.filter(participant__deliberation=deliberation).delete()
        return _make_nameless(people, keep_subject=False)


def _make_nameless(people: QuerySet[Participant], *, keep_subject: bool) -> int:
    rows = list(people)
    people.update(name="", traits={}, call_email="", seen_at=None, has_left=True, erased=True)
    for person in rows:
        person.secret = new_secret()
        person.subject = person.subject if keep_subject else _UNTRACEABLE + new_secret()
    return Participant.objects.bulk_update(rows, ["secret", "subject"], batch_size=200)
