"""Which plan people see."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from allocations.actions.locking import lock
from allocations.engine.problem import Problem
from allocations.engine.solving import Plan, assess
from allocations.models import Allocation, Version
from foundation.access import audit
from foundation.access.models import User
from foundation.messages import InputError, _


def add_version(allocation: Allocation, problem: Problem, plan: Plan, **fields: object) -> Version:
    """Under the lock. It takes the place of any draft."""
    allocation.versions.filter(published_at=None).delete()
    last = allocation.versions.aggregate(last=Max("number", default=0))["last"]
    usual = {"number": last + 1, "revision": allocation.revision}
    return allocation.versions.create(
        data=problem.to_json(), result=plan.to_json(), **usual | fields
    )


@transaction.atomic
def publish(allocation: Allocation, actor: User, pk: int) -> None:
    """Also closes wishes, which could otherwise put the plan out of date at any moment."""
    if lock(allocation).published_id == pk:
        return
    version = allocation.versions.filter(pk=pk, revision=allocation.revision).first()
    if version is None:
        raise InputError(_("Something has changed since that plan was made. Make it again."))
    allocation.takes_wishes = False
    _show(allocation, version, actor, "allocation.published")


@transaction.atomic
def adopt(version: Version, plan: Plan, actor: User) -> Version:
    """Publish an alternative to `version`."""
    allocation = lock(version.allocation)
    if allocation.published_id != version.pk:
        raise InputError(_("Another plan has been published since this question was asked."))
    if allocation.revision != version.revision:
        raise InputError(_("The set-up or somebody's wishes have changed. Make the plan again."))
    # The alternative's own bound holds only for plans that grant the wish.
    checked = assess(version.problem, plan.chosen, version.plan.bound)
    adopted = add_version(allocation, version.problem, checked, is_adopted=True)
    _show(allocation, adopted, actor, "allocation.adopted")
    return adopted


def _show(allocation: Allocation, version: Version, actor: User, action: str) -> None:
    version.published_at = timezone.now()
    version.save(update_fields=["published_at"])
    allocation.published = version
    allocation.save()
    audit.record(allocation.organisation, actor, action, allocation, number=version.number)


@transaction.atomic
def withdraw(allocation: Allocation, actor: User) -> None:
    if lock(allocation).published_id:
        allocation.published = None
        allocation.save()
        audit.record(allocation.organisation, actor, "allocation.withdrawn", allocation)
