"""Trying a study's draft with bots, and clearing up after them."""

from django.db import transaction
from django.utils.translation import gettext, gettext_lazy

from foundation.access import audit
from foundation.access.models import User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.models import Job
from foundation.live.news import publish
from foundation.messages import InputError, _
from studies.actions import designing, exports
from studies.actions.locks import lock_study
from studies.definition.bots import Bots
from studies.models import Group, Mode, Study, Version
from studies.models.pilots import Pilot

SENTENCES = {
    "study.piloted": gettext_lazy("Sent %(number)s bots through “%(subject)s”."),
    "study.bots_deleted": gettext_lazy("Deleted the bots' data in “%(subject)s”."),
}


def is_running(study: Study) -> bool:
    return Pilot.objects.filter(study=study, job__state__in=Job.UNFINISHED).exists()


@transaction.atomic
def start_pilot(study: Study, actor: User | None, number: int, seed: int, behaviour: Bots) -> None:
    """Does nothing while another pilot is under way."""
    lock_study(study.pk)
    if is_running(study):
        return
    version = designing.snapshot(study)
    title = gettext("Sending bots through the study")
    job = start_job(study.organisation, run_pilot, title, Queue.MODELS, version=version.pk)
    settings = {"number": number, "seed": seed, "behaviour": behaviour.model_dump(mode="json")}
    Pilot.objects.update_or_create(study=study, defaults=settings | {"job": job})
    audit.record(study.organisation, actor, "study.piloted", study, number=number)


def run_pilot(progress: Progress, version: int) -> None:
    from studies.bots.running import send_bots  # It loads Django's test client.

    if frozen := Version.objects.filter(pk=version).first():
        pilot = Pilot.objects.get(study=frozen.study)
        _clear(frozen.study)
        send_bots(frozen, pilot.number, pilot.seed, progress, Bots.model_validate(pilot.behaviour))
        exports.discard(frozen.study, Mode.SIMULATED)  # One made meanwhile is incomplete.


@transaction.atomic
def delete_bots(study: Study, actor: User) -> None:
    lock_study(study.pk)
    if is_running(study):
        raise InputError(_("The bots are still on their way. Wait until they have finished."))
    Pilot.objects.filter(study=study).delete()
    if _clear(study):
        audit.record(study.organisation, actor, "study.bots_deleted", study)


def _clear(study: Study) -> int:
    """One bot a transaction, so that a job leaves the database to real participants in between."""
    exports.discard(study, Mode.SIMULATED)
    bots = list(study.participants.filter(mode=Mode.SIMULATED).prefetch_related("version"))
    for bot in bots:
        with transaction.atomic():
            for step in bot.version.design.steps:
                step.erase(bot)
            bot.delete()
    Group.objects.filter(version__study=study, mode=Mode.SIMULATED).delete()
    publish(f"study:{study.pk}")
    return len(bots)
