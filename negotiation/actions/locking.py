"""Changes to one case happen one after another."""

from django.utils import timezone

from foundation.messages import InputError, _
from negotiation.models import Case

_TOO_LATE_OR_EARLY: dict[str, str] = {
    Case.Phase.DRAFT: _("This has not opened yet."),
    Case.Phase.STATING: _("That cannot be done while people are saying what they want."),
    Case.Phase.SETTLING: _("That cannot be done now that the search for a deal has begun."),
    Case.Phase.AGREED: _("A deal has been agreed already, so nothing was changed."),
    Case.Phase.ENDED: _("This has ended, so nothing was changed."),
}


def lock(case: Case, *phases: str) -> Case:
    """Inside a transaction: bring `case` up to date, and refuse if it is in none of the phases."""
    case.refresh_from_db(from_queryset=Case.objects.select_for_update())
    vars(case).pop("domain", None)
    if phases and case.phase not in phases:
        raise InputError(_TOO_LATE_OR_EARLY[case.phase])
    case.touched_at = timezone.now()
    case.save(update_fields=["touched_at"])
    return case
