"""Each car is surveyed once, when somebody first asks about it, so there are 125 jobs at most."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from driving.engine.levels import Levels
from explanations.engine.policies import car_survey
from explanations.engine.policies.car import DISCRETISERS
from explanations.engine.policies.car_survey import Findings, edition
from explanations.policies.models import CarSurvey
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.models import Job

MAX_WAITING = 4
"""So that visitors cannot keep an organisation's own simulations waiting long."""
RETRY_AFTER = timedelta(minutes=10)


def stored_findings(levels: Levels, discretiser: str) -> Findings | None:
    data = _survey_of(levels).values_list(f"findings__{discretiser}", flat=True).first()
    return Findings.from_data(discretiser, data) if data else None


def ask_for_survey(levels: Levels) -> Job | None:
    """The job that surveys this car, started if need be, or None while too many others wait."""
    job = Job.objects.filter(pk__in=_survey_of(levels).values("job")).first()
    if job and not (job.failed and job.created_at < timezone.now() - RETRY_AFTER):
        return job
    if CarSurvey.objects.filter(job__state__in=Job.UNFINISHED).count() >= MAX_WAITING:
        return None
    with transaction.atomic():
        survey, _ = CarSurvey.objects.select_for_update().get_or_create(
            edition=edition(), levels=_key(levels)
        )
        if survey.job == job:  # or else another visitor has just started it
            survey.job = start_job(None, run_survey, "Watching a car", Queue.MODELS, levels=levels)
            survey.save(update_fields=["job"])
    return survey.job


def run_survey(progress: Progress, levels: list[int]) -> None:
    car = Levels(*levels)
    found = car_survey.survey(
        car, list(DISCRETISERS), car_survey.EPISODES, car_survey.TRIALS, progress=progress
    )
    _survey_of(car).update(findings={name: one.as_data() for name, one in found.items()})
    CarSurvey.objects.exclude(edition=edition()).delete()


def _survey_of(levels: Levels) -> QuerySet[CarSurvey]:
    return CarSurvey.objects.filter(edition=edition(), levels=_key(levels))


def _key(levels: Levels) -> str:
    return ",".join(map(str, levels))
