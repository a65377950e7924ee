"""A series from its start to its end."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from elections.models import Series, SeriesRound
from elections.series.actions.locking import lock, log
from elections.series.actions.members import add_members
from foundation.access.invitees import Invitee
from foundation.access.models import Organisation, User
from foundation.database import forget_history
from foundation.messages import InputError, _


@transaction.atomic
def create(
    organisation: Organisation,
    actor: User,
    key: str,
    people: Sequence[Invitee],
    **details: object,
) -> Series:
    """The same key gives the same series, so a double click makes one."""
    series, is_new = Series.objects.get_or_create(
        key=key, defaults={"organisation": organisation, **details}
    )
    if series.organisation != organisation:
        raise InputError(_("This form is out of date. Reload the page and try again."))
    if is_new:
        log(series, actor, "created")
        add_members(series, actor, people)
    return series


@transaction.atomic
def describe(series: Series, actor: User, title: str, description: str) -> None:
    lock(series)
    series.title, series.description = title, description
    series.save()
    log(series, actor, "changed")


@transaction.atomic
def end(series: Series, actor: User | None) -> None:
    """Decisions stay. Rounds that are drafted or open are dropped."""
    lock(series)
    series.rounds.filter(state__in=[SeriesRound.State.DRAFT, SeriesRound.State.OPEN]).delete()
    series.ended_at = timezone.now()
    series.opens_at = series.closes_at = series.repeat_days = None
    series.save()
    log(series, actor, "ended")


@transaction.atomic
def delete(series: Series, actor: User) -> None:
    lock(series, even_if_ended=True)
    log(series, actor, "deleted")
    series.delete()
    forget_history()
