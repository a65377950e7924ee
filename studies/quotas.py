"""Places in quotas. People hold one while they take part, and for good once they finish."""

from django.db import transaction
from django.db.models import Count, QuerySet

from studies import visits
from studies.actions.locks import lock_study
from studies.definition.variables import Values
from studies.models import Mode, Participant, Study, Version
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
    if not limits:
        return False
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


def count_earlier_people(version: Version, before: Version) -> None:
    """At a launch, under the study's lock: fill new and changed quotas from the answers so far."""
    rules = {quota.name: quota.when for quota in before.design.quotas}
    fresh = [quota for quota in version.design.quotas if rules.get(quota.name) != quota.when]
    if not fresh:
        return
    _places(version.study, Mode.REAL).filter(quota__in=[quota.name for quota in fresh]).delete()
    people = version.study.participants.filter(mode=Mode.REAL, status__in=_HOLDING)
    places = []
    for person in people.prefetch_related("version", "pages").iterator(500):
        _page, values = visits.standing(person, list(person.pages.all()))
        places += [QuotaPlace(participant=person, quota=q.name) for q in fresh if q.covers(values)]
    QuotaPlace.objects.bulk_create(places, batch_size=500)


def count_in_later_version(participant: Participant, values: Values) -> None:
    """Somebody who finishes an earlier version counts in the quotas that newcomers meet."""
    live = participant.study.live_version() if participant.mode == Mode.REAL else None
    if live and live.pk != participant.version_id:
        covering = (quota for quota in live.design.quotas if quota.covers(values))
        places = [QuotaPlace(participant=participant, quota=quota.name) for quota in covering]
        QuotaPlace.objects.bulk_create(places, ignore_conflicts=True)


def filled(study: Study, mode: str) -> dict[str, int]:
    held = _places(study, mode).filter(participant__status__in=_HOLDING)
    return dict(held.values_list("quota").annotate(Count("pk")))


def is_full(recruitment: Recruitment) -> bool:
    total = recruitment.total
    return total is not None and filled(recruitment.study, Mode.REAL).get(TOTAL, 0) >= total


def _places(study: Study, mode: str) -> QuerySet[QuotaPlace]:
    return QuotaPlace.objects.filter(participant__study=study, participant__mode=mode)
