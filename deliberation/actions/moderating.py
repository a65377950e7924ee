"""What moderators do. The log gives people by number, so that erasing one changes no entry."""

from django.db import transaction
from django.utils.translation import gettext_lazy

from deliberation import news
from deliberation.actions import chat, joining
from deliberation.actions.contributing import hold, tidy
from deliberation.actions.locking import lock
from deliberation.models import (
    Argument,
    BallotArgument,
    Complaint,
    Deliberation,
    Message,
    Participant,
    Room,
    Seat,
)
from deliberation.moderation import Hideable, complaints_topic, room_of
from elections.actions import locking as election_locking
from elections.actions.public_acts import announce, headlines
from elections.models import Act
from foundation.access.audit import describe, entries_about, record
from foundation.access.models import User
from foundation.live.news import publish
from foundation.messages import InputError, _

MAX_BROADCAST_LENGTH = 1000
MAX_COMPLAINT_LENGTH = 500
MAX_OPEN_COMPLAINTS = 30
"""By one person."""

describe(
    {
        "discussion.broadcast": gettext_lazy("Told every room: “%(text)s”"),
        "discussion.told_room": gettext_lazy("Told %(room)s: “%(text)s”"),
        "discussion.hidden": gettext_lazy("Hid %(kind)s %(number)s in %(room)s."),
        "discussion.unhidden": gettext_lazy("Showed %(kind)s %(number)s in %(room)s again."),
        "discussion.report_dismissed": gettext_lazy(
            "Kept the reported message %(number)s in %(room)s."
        ),
        "discussion.muted": gettext_lazy("Muted participant %(number)s."),
        "discussion.unmuted": gettext_lazy("Let participant %(number)s write again."),
        "discussion.person_removed": gettext_lazy("Removed participant %(number)s."),
        "discussion.person_readmitted": gettext_lazy("Let participant %(number)s come back."),
        "discussion.ballot_point_hidden": gettext_lazy("Hid a point about “%(title)s”."),
        "discussion.ballot_point_shown": gettext_lazy("Showed a point about “%(title)s” again."),
        "vote.ballot_point_hidden": gettext_lazy(
            "Took a point about “%(title)s” off the ballot. Reason: %(reason)s"
        ),
        "vote.ballot_point_shown": gettext_lazy(
            "Put a point about “%(title)s” back on the ballot. Reason: %(reason)s"
        ),
    }
)
headlines(
    {
        "ballot_point_hidden": _("A point about “%(title)s” was taken off the ballot."),
        "ballot_point_shown": _("A point about “%(title)s” was put back on the ballot."),
    }
)


@transaction.atomic
def broadcast(
    deliberation: Deliberation, actor: User, text: str, form_key: str, room: Room | None = None
) -> None:
    """To one room, or to all that are open. The same form sent twice says it once."""
    lock(deliberation)
    text = tidy(text, MAX_BROADCAST_LENGTH)
    if (
        entries_about(deliberation.election)
        .filter(details__form_key=form_key, details__text=text)
        .exists()
    ):
        return
    rooms = Room.objects.filter(stage=deliberation.current_stage())
    if not (rooms := rooms.filter(pk=room.pk) if room else rooms):
        raise InputError(_("Nobody would read this, because the talking has stopped for now."))
    for each in rooms:
        chat.announce(each, text)
    if room:
        _log(deliberation, actor, "told_room", room=_name(room), text=text, form_key=form_key)
    else:
        _log(deliberation, actor, "broadcast", text=text, form_key=form_key)


@transaction.atomic
def set_hidden(deliberation: Deliberation, actor: User, said: Hideable, hidden: bool) -> None:
    lock(deliberation)
    said.refresh_from_db(fields=["hidden"])
    if said.hidden == hidden:
        return
    if isinstance(said, Message):
        chat.set_hidden(said, hidden)
        _settle(deliberation, said)
    else:
        said.hidden = hidden
        said.save(update_fields=["hidden"])
        if stage := deliberation.current_stage():
            panel = "arguments" if isinstance(said, Argument) else "recommendations"
            news.panel_changed_everywhere(stage, panel)
    _log(
        deliberation,
        actor,
        "hidden" if hidden else "unhidden",
        kind=said._meta.model_name,
        number=said.number if isinstance(said, Message) else said.pk,
        room=_name(room_of(said)),
    )


@transaction.atomic
def set_hidden_on_ballot(
    point: BallotArgument, actor: User, hidden: bool, reason: str = ""
) -> None:
    """In the report too. While people can still vote, this is a public act and needs a reason."""
    deliberation = point.deliberation
    election = election_locking.lock(deliberation.election)
    if not BallotArgument.objects.filter(pk=point.pk, hidden=not hidden).update(hidden=hidden):
        return
    same = deliberation.arguments.filter(option=point.option, is_for=point.is_for, text=point.text)
    same.update(hidden=hidden)
    act = "ballot_point_hidden" if hidden else "ballot_point_shown"
    if election.allows(Act.WITHDRAW):
        announce(election, actor, act, reason, title=point.option.title)
    else:
        _log(deliberation, actor, act, title=point.option.title)


@transaction.atomic
def dismiss_complaints(deliberation: Deliberation, actor: User, message: Message) -> None:
    if _settle(deliberation, message):
        where = {"number": message.number, "room": _name(message.room)}
        _log(deliberation, actor, "report_dismissed", **where)


@transaction.atomic
def set_muted(participant: Participant, actor: User, muted: bool) -> None:
    if Participant.objects.filter(pk=participant.pk, muted=not muted).update(muted=muted):
        action = "muted" if muted else "unmuted"
        _log(participant.deliberation, actor, action, number=participant.pk)
        for seat in participant.seats.held():
            news.seats_changed(seat.room)
            for panel in ("arguments", "recommendations"):
                news.panel_changed(seat.room, panel)


@transaction.atomic
def set_removed(participant: Participant, actor: User, removed: bool) -> None:
    """They keep their vote. Somebody who is let back comes in when they choose to."""
    lock(participant.deliberation)
    if Participant.objects.filter(pk=participant.pk, removed=not removed).update(removed=removed):
        if removed:
            joining.leave(participant)
        action = "person_removed" if removed else "person_readmitted"
        _log(participant.deliberation, actor, action, number=participant.pk)


@transaction.atomic
def complain(seat: Seat, message: Message, reason: str) -> None:
    """A muted person can report too. Reporting a message again adds nothing."""
    hold(seat)
    reason = tidy(reason, MAX_COMPLAINT_LENGTH) if reason.strip() else ""
    own = seat.participant.complaints
    if own.filter(message=message).exists():
        return
    if own.filter(settled=False).count() >= MAX_OPEN_COMPLAINTS:
        raise InputError(_("Many of your reports are waiting. Give the moderators time first."))
    own.create(message=message, reason=reason)
    publish(complaints_topic(seat.stage.deliberation_id))


def _settle(deliberation: Deliberation, message: Message) -> int:
    publish(complaints_topic(deliberation.pk))
    return Complaint.objects.filter(message=message, settled=False).update(settled=True)


def _name(room: Room | None) -> str:
    return f"{room} ({room.stage.position + 1}. {room.stage})" if room else "?"


def _log(deliberation: Deliberation, actor: User, action: str, **details: object) -> None:
    election = deliberation.election
    record(election.organisation, actor, f"discussion.{action}", election, **details)
