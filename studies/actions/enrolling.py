"""Taking somebody on, and drawing their arm and orders."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from foundation.live.news import publish
from foundation.messages import InputError, _
from studies import visits
from studies.actions.locks import lock_study
from studies.engine.randomising import next_in_blocks
from studies.models import Mode, Participant, Version

_HOLD_A_PLACE = (Participant.Status.ACTIVE, Participant.Status.COMPLETED)


@transaction.atomic
def enrol(version: Version, mode: str, arm: str | None = None, **fields: Any) -> Participant:
    """Name an arm only for a preview. Otherwise it is drawn when a page first depends on it."""
    if arm and arm not in [known.name for known in version.design.arms]:
        raise InputError(_("This study has no arm called “%(arm)s”."), arm=arm)
    lock_study(version.study_id)
    participant = Participant.objects.create(
        study=version.study, version=version, mode=mode, **fields
    )
    first, _values = visits.standing(participant)
    if arm or (first and visits.needs_arm(version.design, first)):
        assign(participant, arm)
    publish(f"study:{version.study_id}")
    return participant


def assign(participant: Participant, arm: str | None = None) -> None:
    """Under the study's lock. Orders are balanced within each arm, and within earlier factors."""
    version, design = participant.version, participant.version.design
    seed = f"{participant.study.seed}/{participant.mode}/{version.number}"
    holders = version.participants.filter(mode=participant.mode, assigned_at__isnull=False)
    if participant.mode != Mode.SIMULATED:  # A pilot sends a set number, and replaces nobody.
        holders = holders.filter(status__in=_HOLD_A_PLACE)
    cells = list(holders.order_by().values_list("arm", "orders").annotate(Count("pk")))
    if design.arms and not arm:
        by_arm: Counter[str] = Counter()
        for name, _orders, number in cells:
            by_arm[name] += number
        arm = next_in_blocks({each.name: each.weight for each in design.arms}, by_arm, seed)
    participant.arm, participant.orders = arm or "", {}
    alike = [(orders, number) for name, orders, number in cells if name == participant.arm]
    seed += f"/{participant.arm}"
    for factor in design.within:
        by_order: Counter[tuple[str, ...]] = Counter()
        for orders, number in alike:
            by_order[tuple(orders[factor.name])] += number
        order = list(next_in_blocks(dict.fromkeys(factor.orders(), 1), by_order, seed))
        participant.orders[factor.name] = order
        alike = [(orders, number) for orders, number in alike if orders[factor.name] == order]
        seed += f"/{order}"
    participant.assigned_at = timezone.now()
    participant.save(update_fields=["arm", "orders", "assigned_at"])
