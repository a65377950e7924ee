"""Planning every round beforehand, so that it can be printed or handed to a video call."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy

from deliberation.actions import seating
from deliberation.actions.locking import lock, lock_unfinished
from deliberation.actions.planning import log
from deliberation.models import Deliberation, Participant, Stage, TablePlan
from deliberation.seating import attendance, planning
from deliberation.seating.fitting import adapted
from foundation.access.audit import describe
from foundation.access.models import User
from foundation.jobs.actions import Progress, jobs_for, start_job
from foundation.jobs.models import Job
from foundation.messages import InputError, _

describe(
    {
        "discussion.seating_planned": gettext_lazy("Planned the seating of “%(subject)s”."),
        "discussion.seating_dropped": gettext_lazy("Dropped the seating plan of “%(subject)s”."),
    }
)


@transaction.atomic
def start_planning(deliberation: Deliberation, actor: User | None) -> None:
    held = lock_unfinished(deliberation)
    if not rounds_to_come(held).exists():
        raise InputError(_("No round of small groups is still to come."))
    if attendance.members(held).count() < 2:
        raise InputError(_("There is nobody to seat yet. Let people in, or list them first."))
    if (job := last_job(held)) is None or job.finished:
        title = gettext("Planning the seating")
        start_job(held.election.organisation, plan_tables, title, key=held.key)
        log(held, actor, "seating_planned")


def plan_tables(progress: Progress, key: str) -> None:
    if (deliberation := Deliberation.objects.filter(key=key).first()) is None:
        return
    stages = list(rounds_to_come(deliberation))
    people = list(attendance.members(deliberation))
    plans = planning.plan_rounds(deliberation, people, len(stages) or 1, effort=1)
    with transaction.atomic():
        still_to_come = set(rounds_to_come(lock(deliberation)))
        for stage, groups in zip(stages, plans, strict=False):
            if stage in still_to_come:
                fields = {"groups": groups, "basis": planning.basis(deliberation), "is_fixed": True}
                TablePlan.objects.update_or_create(stage=stage, defaults=fields)


@transaction.atomic
def drop_plans(deliberation: Deliberation, actor: User | None) -> None:
    if fixed_plans(lock(deliberation)).delete()[0]:
        log(deliberation, actor, "seating_dropped")


@transaction.atomic
def place(participant: Participant, stage: Stage, number: int, actor: User | None) -> None:
    """Put someone in a room of the round that is running, or of one that is planned."""
    if room := stage.rooms.filter(number=number).first():
        return seating.move(participant, room, actor)
    plan = fixed_plans(lock(stage.deliberation)).filter(stage=stage).first()
    if plan is None or not 1 <= number <= len(plan.groups):
        raise InputError(_("The seating has just changed, so nobody was moved. Look at it again."))
    if plan.room_of(participant.pk) != number:
        plan.groups = [[pk for pk in group if pk != participant.pk] for group in plan.groups]
        plan.groups[number - 1].append(participant.pk)
        plan.save(update_fields=["groups"])
        seating.record_move(participant, number, actor)


def fit_into_plans(deliberation: Deliberation) -> None:
    """Give newcomers places, and move nobody, so that cards already printed stay right."""
    people = list(attendance.members(deliberation))
    for plan in fixed_plans(deliberation):
        planned = {pk for group in plan.groups for pk in group}
        for number, group in adapted(deliberation, plan.groups, people).items():
            plan.groups[number - 1] += [person.pk for person in group if person.pk not in planned]
        plan.save(update_fields=["groups"])


def rounds_to_come(deliberation: Deliberation) -> QuerySet[Stage]:
    return planning.rounds_of(deliberation).filter(state=Stage.State.WAITING)


def fixed_plans(deliberation: Deliberation) -> QuerySet[TablePlan]:
    return TablePlan.objects.filter(stage__in=rounds_to_come(deliberation), is_fixed=True)


def last_job(deliberation: Deliberation) -> Job | None:
    jobs = jobs_for(plan_tables, key=deliberation.key)
    return jobs.filter(organisation=deliberation.election.organisation).last()
