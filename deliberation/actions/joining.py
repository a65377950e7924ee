"""Coming in, leaving and coming back. None of it uses up a right to vote."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from deliberation import news
from deliberation.actions import seating
from deliberation.actions.calls import hand_out_links
from deliberation.actions.locking import lock
from deliberation.models import Deliberation, Participant, Seat, Stage
from elections.models import Election, Voter
from foundation.access.codes import keyed_hash
from foundation.messages import InputError, _

MAX_PEOPLE = 5000

REMOVED = _("A moderator has removed you from this discussion. If you have a vote, you keep it.")


@transaction.atomic
def join(
    deliberation: Deliberation,
    subject: str,
    name: str,
    traits: Mapping[str, str] | None = None,
    call_email: str = "",
) -> Participant:
    """One participant for each `subject`: any text that stands for the person, kept as a hash."""
    deliberation = lock(deliberation)
    details = {"name": name, "traits": dict(traits or {}), "call_email": call_email}
    news.headcount_changed(deliberation)
    if participant := known(deliberation, subject):
        come_back(participant)
        if participant.erased:
            deliberation.participants.filter(pk=participant.pk).update(erased=False, **details)
            participant.refresh_from_db()
        return participant
    if not deliberation.takes_people:
        raise InputError(_("This discussion is not open."))
    if deliberation.participants.count() >= MAX_PEOPLE:
        raise InputError(_("This discussion is full. It holds %(most)s people."), most=MAX_PEOPLE)
    return deliberation.participants.create(
        subject=subject_hash(deliberation, subject),
        seen_at=timezone.now(),
        **details,
    )


def known(deliberation: Deliberation, subject: str) -> Participant | None:
    return deliberation.participants.filter(subject=subject_hash(deliberation, subject)).first()


def subject_of(voter: Voter) -> str:
    """The same by whichever way they come in, and after a new code."""
    return f"voter:{voter.subject_hash or voter.key}"


@transaction.atomic
def leave(participant: Participant) -> None:
    lock(participant.deliberation)
    participant.has_left = True
    participant.save(update_fields=["has_left"])
    seating.give_up_seat(participant)
    news.headcount_changed(participant.deliberation)


def end_passes(election: Election, voters: Iterable[Voter], **kwargs: object) -> None:
    """Put out whoever came in by these voters' old codes. A new code finds the same person."""
    if (deliberation := Deliberation.objects.filter(election=election).first()) is None:
        return
    deliberation = lock(deliberation)
    subjects = [subject_hash(deliberation, subject_of(voter)) for voter in voters]
    # Somebody who was only listed for a table holds no pass, and keeps their chair.
    people = deliberation.participants.filter(subject__in=subjects, seen_at__isnull=False)
    if people.update(pass_issue=F("pass_issue") + 1) and deliberation.takes_people:
        people.update(has_left=True)
        seating.free(Seat.objects.held().filter(participant__in=people).select_related("room"))
        news.headcount_changed(deliberation)


def come_back(participant: Participant) -> None:
    people = Participant.objects.filter(pk=participant.pk, removed=False)
    if not people.update(has_left=False, seen_at=timezone.now()):
        raise InputError(REMOVED)
    participant.refresh_from_db(fields=["has_left", "seen_at"])


def find_seat(participant: Participant, stage: Stage) -> Seat | None:
    """The seat that they hold in the stage under way or, if they are late, a new one."""
    if seat := participant.seats.held().first():
        return seat
    with transaction.atomic():
        seat = seating.seat_latecomer(participant)
        if seat is not None and not seat.room.video_link:
            hand_out_links(stage)
        return seat


def subject_hash(deliberation: Deliberation, subject: str) -> str:
    return keyed_hash("participant", f"{deliberation.key}:{subject}")
