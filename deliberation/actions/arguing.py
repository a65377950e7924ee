"""Making a point about an option, calling one good, and rating the options."""

from collections.abc import Mapping

from django.db import transaction

from deliberation import news
from deliberation.actions.contributing import HIDDEN_WORDS, hold, tidy
from deliberation.models import Argument, Endorsement, Rating, Seat
from deliberation.positions.arguments import options_of
from deliberation.positions.ratings import is_shared
from foundation.messages import InputError, _

MAX_ARGUMENT_LENGTH = 400
MAX_ARGUMENTS = 30
"""By one person in one room."""


@transaction.atomic
def argue(seat: Seat, option_id: int | None, is_for: bool | None, text: str) -> Argument:
    hold(seat, writing=True)
    deliberation = seat.stage.deliberation
    option = options_of(deliberation).filter(pk=option_id or 0).first()
    if option is None:
        raise InputError(_("Choose which option your point is about."))
    if is_for is None:
        raise InputError(_("Say whether your point is for the option or against it."))
    point = {"option": option, "is_for": is_for, "text": tidy(text, MAX_ARGUMENT_LENGTH)}
    own = seat.participant.arguments
    if same := own.filter(**point).first():
        if same.hidden:
            raise InputError(HIDDEN_WORDS)
        return same
    if own.filter(room=seat.room).count() >= MAX_ARGUMENTS:
        raise InputError(
            _("You can make at most %(most)s points in one room. Take one back first."),
            most=MAX_ARGUMENTS,
        )
    argument = own.create(deliberation=deliberation, room=seat.room, **point)
    news.panel_changed(seat.room, "arguments")
    return argument


@transaction.atomic
def take_back_argument(seat: Seat, argument_id: int) -> None:
    hold(seat)
    seat.participant.arguments.filter(pk=argument_id, hidden=False).delete()
    news.panel_changed(seat.room, "arguments")


@transaction.atomic
def endorse(seat: Seat, argument_id: int, is_good: bool = True) -> None:
    hold(seat)
    argument = seat.stage.deliberation.arguments.filter(pk=argument_id, hidden=False).first()
    if argument is None:
        raise InputError(_("That point is no longer here."))
    if argument.author_id == seat.participant_id:
        raise InputError(_("Only other people can call your point a good one."))
    if is_good:
        Endorsement.objects.get_or_create(argument=argument, participant=seat.participant)
    else:
        argument.endorsements.filter(participant=seat.participant).delete()
    news.panel_changed(seat.room, "arguments")


@transaction.atomic
def rate(seat: Seat, values: Mapping[int, int], *, told_shared: bool = False) -> None:
    """`values` is by option. A rating is shared only if the person was told that it would be."""
    hold(seat)
    if not set(values.values()) <= set(Rating.Value.values):
        raise InputError(_("Choose one of the five ratings."))
    deliberation = seat.stage.deliberation
    shared = told_shared and is_shared(deliberation)
    own = seat.participant.ratings
    latest = {rating.option_id: rating for rating in own.all()}
    for option in options_of(deliberation).filter(pk__in=values):
        value, last = values[option.pk], latest.get(option.pk)
        if last and (last.value, last.shared) == (value, shared):
            continue
        if last and last.stage_id == seat.stage_id:
            first = last.first_value or last.value
            own.filter(pk=last.pk).update(first_value=first, value=value, shared=shared)
        else:
            own.create(option=option, stage=seat.stage, value=value, shared=shared)
    if shared:
        news.panel_changed(seat.room, "ratings")
