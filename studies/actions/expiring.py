"""Deleting answers once they are as old as their study said that it would keep them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy

from foundation.access import audit
from studies.actions import ending, exports, paying
from studies.actions.locks import lock_study
from studies.models import Mode, PageRecord, Participant, Version

SENTENCES = {
    "study.expired": gettext_lazy(
        "Deleted the answers of %(number)s people in “%(subject)s”, as their time was up."
    ),
}
_AT_ONCE = 200


def expire_answers() -> None:
    """Each person gets the time in the version that they agreed to. Their row stays, to count."""
    now = timezone.now()
    for version in Version.objects.select_related("study__organisation"):
        cutoff = now - timedelta(days=version.design.keep_days)
        if version.made_at < cutoff:
            _expire(version, cutoff)


@transaction.atomic
def _expire(version: Version, cutoff: datetime) -> None:
    study = version.study
    lock_study(study.pk)
    old = (
        version.participants.exclude(mode=Mode.SIMULATED)
        .alias(last_here=Coalesce("ended_at", "seen_at"))
        .filter(last_here__lt=cutoff)
    )
    due = list(old.filter(Exists(PageRecord.objects.filter(participant=OuterRef("pk"))))[:_AT_ONCE])
    for participant in due:
        ending.end(participant, Participant.Status.DROPPED)
        ending.erase(participant)
    if number := sum(participant.mode == Mode.REAL for participant in due):
        exports.discard(study, Mode.REAL)
        audit.record(study.organisation, None, "study.expired", study, number=number)
    paying.wipe(paying.wipeable(study).filter(participant__in=old))
    if not study.participants.filter(mode=Mode.REAL, seen_at__gte=cutoff).exists():
        paying.wipe(paying.wipeable(study).filter(participant=None))
