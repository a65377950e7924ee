"""Starting, running and deleting a simulation."""

from dataclasses import asdict, replace

from django.db import transaction
from django.utils.translation import gettext_lazy

from comfort import crowds
from comfort.engine.control import Person
from comfort.engine.control.settings import Settings
from comfort.models import Building, Simulation
from foundation.access import audit
from foundation.access.models import User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.models import Job
from foundation.jobs.simulations import key_of, refuse_when_busy, while_wanted
from foundation.messages import InputError, _

MOST_DAYS = 5000
"""Runs × days: some minutes of one core."""
MOST_WAITING = 3

audit.describe(
    {
        "comfort.simulation_started": gettext_lazy("Started a simulation for “%(subject)s”."),
        "comfort.simulation_deleted": gettext_lazy("Deleted a simulation for “%(subject)s”."),
    }
)


def start(building: Building, actor: User, settings: Settings, crowd: str = "") -> Simulation:
    """What has been asked before, and did not fail, is not run again."""
    if settings.runs > (most := MOST_DAYS // settings.days):
        raise InputError(_("For so many days, ask for at most %(most)s runs."), most=most)
    label, people = _people(building, actor, crowd)
    if people is not None:
        settings = settings.for_people(len(people))
    if limits := list(building.zones.values_list("lowest", "highest")):
        lows, highs = zip(*limits, strict=True)
        settings = replace(settings, lowest=min(lows), highest=max(highs))
    key = key_of(settings, crowd, people)
    with transaction.atomic():
        building.simulations.filter(key=key, job__state=Job.State.FAILED).delete()
        simulation, is_new = building.simulations.get_or_create(
            key=key, defaults={"settings": asdict(settings), "crowd": label}
        )
        if not is_new:
            return simulation
        ours = Simulation.objects.filter(building__organisation=building.organisation)
        refuse_when_busy(ours, MOST_WAITING)
        simulation.job = start_job(
            building.organisation,
            run,
            gettext_lazy("Simulating"),
            Queue.MODELS,
            pk=simulation.pk,
            actor=actor.pk,
            crowd=crowd,
        )
        simulation.save(update_fields=["job"])
        audit.record(building.organisation, actor, "comfort.simulation_started", building)
    return simulation


def run(progress: Progress, pk: int, actor: int, crowd: str) -> None:
    kept = Simulation.objects.filter(pk=pk)
    if (simulation := kept.first()) is None or simulation.report:
        return
    from comfort.engine.control.comparing import compare

    _label, people = _people(simulation.building, User.objects.filter(pk=actor).first(), crowd)
    with while_wanted(kept, progress) as carry_on:
        kept.update(report=compare(Settings(**simulation.settings), people, carry_on))


@transaction.atomic
def delete(simulation: Simulation, actor: User) -> None:
    """One that is under way stops soon after."""
    building = simulation.building
    audit.record(building.organisation, actor, "comfort.simulation_deleted", building)
    simulation.delete()


def _people(building: Building, actor: User | None, key: str) -> tuple[str, list[Person] | None]:
    if not key:
        return "", None
    if actor is None or not (crowd := crowds.offered(building.organisation, actor).get(key)):
        raise InputError(_("Those people's answers are no longer there."))
    return crowd.label, crowd.people()
