"""Making a plan, as a job."""

from django.db import transaction
from django.utils.translation import gettext_lazy

from allocations import lists
from allocations.actions.locking import lock
from allocations.actions.publishing import add_version
from allocations.engine.model import Aim
from allocations.engine.problem import Problem
from allocations.engine.sheets import Json
from allocations.engine.solving import NoSolution, Plan, revise, solve
from allocations.models import Allocation, Version
from foundation.access import audit
from foundation.access.models import User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.models import Job
from foundation.messages import InputError, _

USUAL_SECONDS = 20
LONG_SECONDS = 300
MOST_WAITING = 3
RULES_SHOWN = 150


@transaction.atomic
def start(
    allocation: Allocation, actor: User, seconds: int = USUAL_SECONDS, aim: Aim = "quality"
) -> None:
    if (job := lock(allocation).job) and not job.finished:
        return
    lists.problem_of(allocation)
    organisation = allocation.organisation
    if organisation.allocations.filter(job__state__in=Job.UNFINISHED).count() >= MOST_WAITING:
        raise InputError(_("%(most)s plans are being made. Wait for one."), most=MOST_WAITING)
    # A long search must not keep people's questions waiting.
    queue = Queue.PLANS if seconds <= USUAL_SECONDS else Queue.MODELS
    title = gettext_lazy("Making the plan")
    allocation.job = start_job(
        organisation, run, title, queue, pk=allocation.pk, seconds=seconds, aim=aim
    )
    allocation.save(update_fields=["job"])
    audit.record(organisation, actor, "allocation.solved", allocation)


def run(progress: Progress, pk: int, seconds: int, aim: Aim) -> None:
    row = Allocation.objects.select_for_update().filter(pk=pk)
    with transaction.atomic():
        if (allocation := row.first()) is None:
            return
        problem, published = lists.problem_of(allocation), allocation.published
    plan, clash = None, None
    try:
        plan = _best(problem, published, seconds, aim)
    except NoSolution as error:
        clash = _clash(error)
    with transaction.atomic():
        if (now := row.first()) is None:
            return
        if now.revision != allocation.revision:
            raise InputError(
                _("Something changed while the plan was being made. Close wishes and try again.")
            )
        row.update(clash=clash)
        if plan and not _is_beaten(now, problem, plan, aim):
            add_version(now, problem, plan)


def _best(problem: Problem, published: Version | None, seconds: int, aim: Aim) -> Plan:
    """Once people have seen a plan, it changes no more than it has to."""
    before = published.plan.chosen & set(problem.model.decisions) if published else None
    return revise(problem, before, (), aim, seconds).plan if before else solve(problem, seconds)


def _is_beaten(allocation: Allocation, problem: Problem, plan: Plan, aim: Aim) -> bool:
    """A search that ran out of time must not replace a better draft."""
    draft = allocation.versions.filter(published_at=None, revision=allocation.revision).first()
    if draft is None or aim != "quality":
        return False
    return draft.plan.value > plan.value if problem.maximise else draft.plan.value < plan.value


def _clash(error: NoSolution) -> Json:
    shown = [rule.wording for rule in error.clash[:RULES_SHOWN]]
    return {
        "rules": [[wording.template, dict(wording.values)] for wording in shown],
        "more": len(error.clash) - len(shown),
        "irreducible": error.irreducible,
    }
