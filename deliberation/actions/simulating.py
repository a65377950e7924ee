"""Starting, running and deleting a simulation."""

from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext_lazy

from deliberation.engine.simulation.settings import Settings
from deliberation.models import Simulation, Stage
from deliberation.simulations import polls
from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.simulations import key_of, refuse_when_busy, while_wanted
from foundation.messages import InputError, _

# Runs × people × options: twice the paper's 10,000 runs.
MOST_WORK = 100_000_000
MOST_MINUTES = 60
MOST_WAITING = 5

audit.describe(
    {
        "simulation.started": gettext_lazy("Started the simulation “%(subject)s”."),
        "simulation.deleted": gettext_lazy("Deleted the simulation “%(subject)s”."),
    }
)


@transaction.atomic
def start(
    organisation: Organisation,
    actor: User | None,
    form_key: str,
    settings: Settings,
    title: str = "",
    poll: Stage | None = None,
) -> Simulation:
    """The same form sent twice with the same settings starts one simulation."""
    key = key_of(form_key, asdict(settings), title, poll and poll.pk)
    if earlier := organisation.simulations.filter(key=key).first():
        return earlier
    if settings.runs > (most := MOST_WORK // (settings.voters * settings.candidates)):
        raise InputError(
            _("With so many people and options, this site can make at most %(most)s runs."),
            most=most,
        )
    refuse_when_busy(organisation.simulations.all(), MOST_WAITING)
    simulation, is_new = organisation.simulations.get_or_create(
        key=key,
        defaults={
            "title": title,
            "settings": asdict(settings),
            "poll": poll,
            "from_poll": bool(poll),
        },
    )
    if is_new:
        simulation.job = start_job(
            organisation, run, gettext_lazy("Simulating"), Queue.MODELS, pk=simulation.pk
        )
        simulation.save(update_fields=["job"])
        audit.record(organisation, actor, "simulation.started", simulation)
    return simulation


def run(progress: Progress, pk: int) -> None:
    """On one core, which leaves the others to rooms and voters."""
    kept = Simulation.objects.filter(pk=pk)
    if (simulation := kept.first()) is None or simulation.report:
        return
    if simulation.from_poll and simulation.poll is None:
        raise InputError(_("The poll that this was to start from has been deleted."))
    from deliberation.engine.simulation.running import simulate

    poll = polls.read(simulation.poll) if simulation.poll else None
    with while_wanted(kept, progress, minutes=MOST_MINUTES) as carry_on:
        kept.update(report=simulate(Settings(**simulation.settings), poll, carry_on))


@transaction.atomic
def delete(simulation: Simulation, actor: User | None) -> None:
    """One that is under way stops within a few runs."""
    audit.record(simulation.organisation, actor, "simulation.deleted", simulation)
    simulation.delete()
