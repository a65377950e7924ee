"""A group drafts a recommendation, amends it, and agrees or dissents."""

from django.db import transaction

from deliberation import news
from deliberation.actions.contributing import HIDDEN_WORDS, hold, tidy
from deliberation.models import Amendment, Recommendation, Seat, Stance
from deliberation.positions.standings import members, needed
from foundation.messages import InputError, _

MAX_TEXT_LENGTH = 1000
MAX_REASON_LENGTH = 500
MAX_DRAFTS = 10
"""By one person in one room."""
MAX_OPEN_AMENDMENTS = 3
"""By one person to one recommendation."""


@transaction.atomic
def draft(seat: Seat, text: str) -> Recommendation:
    """Its author agrees with it."""
    hold(seat, writing=True)
    text = tidy(text, MAX_TEXT_LENGTH)
    in_room = seat.room.recommendations
    if same := in_room.filter(text=text).first():
        if same.hidden:
            raise InputError(HIDDEN_WORDS)
        return same
    if in_room.filter(author=seat.participant).count() >= MAX_DRAFTS:
        raise InputError(
            _("You can start at most %(most)s recommendations in one room."), most=MAX_DRAFTS
        )
    recommendation = in_room.create(author=seat.participant, text=text)
    _set_stance(recommendation, seat.participant_id, agrees=True)
    news.panel_changed(seat.room, "recommendations")
    return recommendation


@transaction.atomic
def take_stance(
    seat: Seat, recommendation_id: int, version: int, agrees: bool, reason: str = ""
) -> None:
    """`version` is of the wording that they read."""
    reason = tidy(reason, MAX_REASON_LENGTH) if reason.strip() and not agrees else ""
    hold(seat, writing=bool(reason))
    recommendation = _locked(seat, recommendation_id)
    _require_wording(recommendation, version)
    _set_stance(recommendation, seat.participant_id, agrees=agrees, reason=reason)
    news.panel_changed(seat.room, "recommendations")


@transaction.atomic
def amend(seat: Seat, recommendation_id: int, version: int, text: str) -> Amendment:
    """It is kept even if another was carried while it was being typed."""
    hold(seat, writing=True)
    text = tidy(text, MAX_TEXT_LENGTH)
    recommendation = _locked(seat, recommendation_id)
    if text == recommendation.text:
        raise InputError(_("That is what it says already. Change some of the words."))
    waiting = recommendation.amendments.filter(carried=False)
    amendment = waiting.filter(text=text).first()
    if amendment and amendment.hidden:
        raise InputError(HIDDEN_WORDS)
    if amendment is None:
        if waiting.filter(author=seat.participant).count() >= MAX_OPEN_AMENDMENTS:
            raise InputError(
                _("You have %(most)s changes waiting here already. Take one back first."),
                most=MAX_OPEN_AMENDMENTS,
            )
        amendment = recommendation.amendments.create(
            author=seat.participant, text=text, version=min(version, recommendation.version)
        )
    amendment.backers.add(seat.participant)
    if version == recommendation.version:
        _carry_if_backed(recommendation, amendment)
    news.panel_changed(seat.room, "recommendations")
    return amendment


@transaction.atomic
def back(
    seat: Seat, recommendation_id: int, version: int, amendment_id: int, backs: bool = True
) -> None:
    """An amendment that its author no longer backs is taken back, unless others back it."""
    hold(seat)
    recommendation = _locked(seat, recommendation_id)
    amendment = recommendation.amendments.filter(pk=amendment_id, hidden=False).first()
    if amendment is None and backs:
        raise InputError(_("That change is no longer here."))
    if amendment is None or amendment.carried:
        return
    if backs:
        _require_wording(recommendation, version)
        amendment.backers.add(seat.participant)
        _carry_if_backed(recommendation, amendment)
    else:
        amendment.backers.remove(seat.participant)
        if amendment.author_id == seat.participant_id and not amendment.backers.exists():
            amendment.delete()
    news.panel_changed(seat.room, "recommendations")


def _locked(seat: Seat, recommendation_id: int) -> Recommendation:
    shown = seat.room.recommendations.filter(hidden=False).select_for_update(no_key=True)
    if found := shown.filter(pk=recommendation_id).first():
        return found
    raise InputError(_("That recommendation is no longer here."))


def _require_wording(recommendation: Recommendation, version: int) -> None:
    if version != recommendation.version:
        raise InputError(_("The wording has just changed. Read it, then answer again."))


def _set_stance(
    recommendation: Recommendation, person: int, *, agrees: bool, reason: str = ""
) -> None:
    Stance.objects.update_or_create(
        recommendation=recommendation,
        participant_id=person,
        defaults={"version": recommendation.version, "agrees": agrees, "reason": reason},
    )


def _carry_if_backed(recommendation: Recommendation, amendment: Amendment) -> None:
    backers = set(amendment.backers.values_list("pk", flat=True))
    room = recommendation.room_id
    if len(backers) < needed(len(members([room])[room] | backers)):
        return
    amendment.carried, amendment.replaced = True, recommendation.text
    amendment.save(update_fields=["carried", "replaced"])
    recommendation.text = amendment.text
    recommendation.version += 1
    recommendation.save(update_fields=["text", "version"])
    for person in backers:
        _set_stance(recommendation, person, agrees=True)
    # People backed the others against a wording that has gone, and they would undo this one.
    for other in recommendation.amendments.filter(carried=False):
        other.backers.set(other.backers.filter(pk=other.author_id or 0))
