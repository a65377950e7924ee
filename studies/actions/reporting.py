"""Making the salary report in the background, and taking it back when someone in it has gone."""

import json
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext, gettext_lazy

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.files import actions as files
from foundation.files.models import StoredFile
from foundation.jobs.actions import Progress, jobs_for, start_job
from foundation.jobs.models import Job
from foundation.messages import InputError, _
from studies import datasets
from studies.actions import exports
from studies.models import Participant, Study
from studies.salary import sampling

SENTENCES = {"study.reported": gettext_lazy("Asked for the salary report of “%(subject)s”.")}


def latest_job(study: Study, mode: str) -> Job | None:
    return (
        jobs_for(make_report, key=study.key, mode=mode)
        .filter(organisation=study.organisation)
        .last()
    )


@transaction.atomic
def ask_for_report(
    study: Study, mode: str, actor: User, versions: list[int], choices: dict[str, Any]
) -> None:
    Study.objects.select_for_update().get(pk=study.pk)
    if (job := latest_job(study, mode)) and not job.finished:
        return
    audit.record(study.organisation, actor, "study.reported", study, mode=mode)
    title = gettext("Pairing every worker with every boss")
    arguments = {"key": study.key, "mode": str(mode), "versions": versions, "choices": choices}
    start_job(study.organisation, make_report, title, **arguments)


def make_report(
    progress: Progress, key: str, mode: str, versions: list[int], choices: dict[str, Any]
) -> None:
    from studies.analysing import flow  # These load scipy.
    from studies.engine.job_offers import Terms
    from studies.engine.salary import analyse

    if (study := Study.objects.filter(key=key).first()) is None:
        return
    discard(study, mode)
    dataset = datasets.load(study, mode, list(study.versions.filter(pk__in=versions)))
    steps = [step for step in sampling.steps_in(dataset.design) if step.name == choices["step"]]
    if not dataset.editions or not steps:
        raise InputError(_("The answers for this report have been deleted."))
    sample = sampling.sample_of(dataset, steps[0], choices["caution"], choices["standing"])
    terms = Terms(choices["worker_agent"], choices["boss_agent"], choices["deadline"])
    report = asdict(analyse(sample, terms, progress)) | {
        "choices": choices,
        "versions": [edition.name for edition in dataset.editions],
        "levels": {issue.name: issue.levels for issue in steps[0].domain.issues},
        "flow": [(stage.label, stage.by_arm.total()) for stage in flow(dataset)],
    }
    gone = dataset.frame["status"].isin([status.value for status in datasets.ONLY_COUNTED])
    files.store(
        study.organisation,
        _label(study, mode),
        f"{mode}-salary-report.json",
        lambda output: output.write(json.dumps(report, allow_nan=False).encode()),
        permission=None,
        keep=exports.KEEP,
        versions=versions,
        last=int(dataset.frame.index.max()),
        staying=int((~gone).sum()),
        completed=int((dataset.frame["status"] == Participant.Status.COMPLETED.value).sum()),
    )
    if offered(study, mode) is None:
        discard(study, mode)
        raise InputError(_("Somebody withdrew while the report was made. Make it again."))


def offered(study: Study, mode: str) -> StoredFile | None:
    """Nothing once anybody in it has gone."""
    if (file := files.find(study.organisation, _label(study, mode))) is None:
        return None
    details = file.details
    people = study.participants.filter(
        mode=mode, version__in=details["versions"], pk__lte=details["last"]
    )
    staying = people.exclude(status__in=datasets.ONLY_COUNTED).count()
    return file if staying == details["staying"] else None


def discard(study: Study, mode: str = "") -> None:
    files.discard(Organisation(pk=study.organisation_id), _label(study, mode))


def discard_on_withdrawal(participant: Participant, **_signal: object) -> None:
    study, mode = participant.study, participant.mode
    if participant.status in datasets.ONLY_COUNTED and offered(study, mode) is None:
        discard(study, mode)


def discard_with_study(instance: Study, **_signal: object) -> None:
    discard(instance)


def _label(study: Study, mode: str) -> str:
    return f"studies/{study.key}/salary-report/{mode}"
