"""Places in quotas. People hold one while they take part, and for good once they finish."""

from django.db import transaction
from django.db.models import Count, QuerySet

from studies.actions.locks import lock_study
from studies.definition.variables import Values
from studies.models import Mode, Participant, Study
from studies.models.recruiting import QuotaPlace, Recruitment

TOTAL = ""
_HOLDING = (Participant.Status.ACTIVE, Participant.Status.COMPLETED)


def is_over(participant: Participant, values: Values) -> bool:
    """Take a place in each quota that the answers so far fall in, unless one of them is full."""
    if participant.mode == Mode.PREVIEW:
        return False
    limits: dict[str, int | None] = {
        quota.name: quota.limit
        for quota in participant.version.design.quotas
        if quota.covers(values)
    }
    if participant.mode == Mode.REAL:
        limits[TOTAL] = None
    wanted = limits.keys() - participant.quota_places.values_list("quota", flat=True)
    if not wanted:
        return False
    with transaction.atomic():
        study = participant.study
        lock_study(study.pk)
        if TOTAL in wanted:
            limits[TOTAL] = Recruitment.of(study).total
        places = _places(study, participant.mode)
        for name in wanted:
            if (limit := limits[name]) is not None:
                # A dropout who comes back must ask again, as their place may be given away here.
                places.filter(quota=name).exclude(participant__status__in=_HOLDING).delete()
                if places.filter(quota=name).count() >= limit:
                    return True
        QuotaPlace.objects.bulk_create(
            QuotaPlace(participant=participant, quota=name) for name in wanted
        )
    return False


def filled(study: Study, mode: str) -> dict[str, int]:
    held = _places(study, mode).filter(participant__status__in=_HOLDING)
    return dict(held.values_list("quota").annotate(Count("pk")))


def is_full(recruitment: Recruitment) -> bool:
    total = recruitment.total
    return total is not None and filled(recruitment.study, Mode.REAL).get(TOTAL, 0) >= total


def _places(study: Study, mode: str) -> QuerySet[QuotaPlace]:
    return QuotaPlace.objects.filter(participant__study=study, participant__mode=mode)
