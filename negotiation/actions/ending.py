"""The end of a case, with or without a deal."""

from django.db import transaction
from django.utils import timezone

from foundation.access import audit
from foundation.access.models import User
from foundation.live.news import publish
from negotiation.actions.locking import lock
from negotiation.models import Case


@transaction.atomic
def finish(case: Case, agreed: bool, *, actor: User | None = None) -> None:
    """The kind keeps the deal itself. `actor` is the organiser, where they called it off."""
    lock(case, Case.Phase.STATING, Case.Phase.SETTLING)
    case.phase = Case.Phase.AGREED if agreed else Case.Phase.ENDED
    case.ended_at = timezone.now()
    case.save(update_fields=["phase", "ended_at"])
    audit.record(case.organisation, actor, "case.agreed" if agreed else "case.ended", case)
    publish(case.topic)
