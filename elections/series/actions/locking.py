"""Changes to one series happen one after another."""

from django.utils import timezone

from elections.models import Series
from foundation.access import audit
from foundation.access.models import User
from foundation.messages import InputError, _


def lock(series: Series, *, even_if_ended: bool = False) -> Series:
    """Inside a transaction: bring `series` up to date, and refuse if it has ended."""
    series.refresh_from_db(from_queryset=Series.objects.select_for_update())
    if series.ended_at and not even_if_ended:
        raise InputError(_("This series has ended, so nothing was changed."))
    series.touched_at = timezone.now()
    series.save(update_fields=["touched_at"])
    return series


def log(series: Series, actor: User | None, act: str, **details: object) -> None:
    audit.record(series.organisation, actor, f"series.{act}", series, **details)
