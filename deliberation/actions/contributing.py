"""What every argument, rating and recommendation is checked for."""

from deliberation.models import Participant, Seat
from foundation.messages import InputError, _

HIDDEN_WORDS = _("A moderator has hidden those words.")


def hold(seat: Seat, *, writing: bool = False) -> None:
    """Inside a transaction: check the seat as it is now, and make a double click wait its turn."""
    person = Participant.objects.select_for_update(no_key=True).get(pk=seat.participant_id)
    if not Seat.objects.held().filter(pk=seat.pk).exists():
        raise InputError(_("You are no longer in this room."))
    if writing and person.muted:
        raise InputError(_("A moderator has muted you, so you cannot write for now."))
    Seat.objects.filter(pk=seat.pk, attended=False).update(attended=True)


def tidy(text: str, most: int) -> str:
    """As one paragraph."""
    text = " ".join(text.replace("\0", "").split())
    if not text:
        raise InputError(_("Write something first."))
    if len(text) > most:
        raise InputError(
            _("That is %(length)s characters long. Shorten it to %(most)s or fewer."),
            length=len(text),
            most=most,
        )
    return text
