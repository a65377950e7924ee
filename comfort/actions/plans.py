"""Making plans, and the managers' choices that they follow."""

from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from comfort.models import Building, Plan, Policy, Zone
from foundation.access import audit
from foundation.access.models import User
from foundation.jobs.actions import Progress, jobs_for, start_job
from foundation.jobs.models import Job
from foundation.jobs.schedule import every

POINTS_SHOWN = 9
REREAD_AFTER = timedelta(hours=1)
SENTENCES = {
    "plan.balance_chosen": _("Chose a new balance of comfort and energy for “%(subject)s”."),
    "plan.weather_set": _(
        "Set the weather for “%(subject)s”: from %(low)s °C at night to %(high)s °C by day."
    ),
}


def today(building: Building) -> date:
    return timezone.localdate(timezone=building.clock)


def policy_of(building: Building) -> Policy:
    return Policy.objects.filter(building=building).first() or Policy(building=building)


@transaction.atomic
def choose_balance(building: Building, actor: User, price: float) -> None:
    if policy_of(building).price != price:
        Policy.objects.update_or_create(building=building, defaults={"price": price})
        audit.record(building.organisation, actor, "plan.balance_chosen", building, price=price)


@transaction.atomic
def set_weather(building: Building, actor: User, low: float, high: float) -> None:
    weather = {"outside_low": low, "outside_high": high}
    Policy.objects.update_or_create(building=building, defaults=weather)
    figures = {"low": round(low, 1), "high": round(high, 1)}
    audit.record(building.organisation, actor, "plan.weather_set", building, **figures)


def current_plan(building: Building, day: date, *, reread: bool = False) -> Plan:
    """The plan for a day to come, made or mended first if anything that it rests on has changed.

    The sums are done outside any transaction, so that nobody waits for them to write.
    """
    zones, policy = list(building.zones.all()), policy_of(building)
    basis = [
        [building.opens, building.closes, policy.price, policy.outside_low, policy.outside_high],
        *([zone.pk, zone.area, zone.lowest, zone.highest] for zone in zones),
    ]
    plan = building.plans.defer("wishes").filter(day=day).first()
    is_from_today = plan and timezone.localdate(plan.read_at, building.clock) == today(building)
    if plan and is_from_today and plan.basis == basis and not reread:
        return plan

    from comfort import gathering

    read_at, wishes = (plan.read_at, plan.wishes) if plan and is_from_today else (None, {})
    if reread or not wishes:
        read_at, wishes = timezone.now(), gathering.gather(building, day, wishes)
    made: dict[str, Any] = {"read_at": read_at, "wishes": wishes, "basis": basis}
    made |= _settle(building, zones, policy, wishes)
    if plan and day == today(building):
        hours_begun = timezone.localtime(timezone=building.clock).hour + 1
        for zone in made["zones"].keys() & plan.zones.keys():
            made["zones"][zone]["followed"] = as_followed(plan.zones[zone])[:hours_begun]
    return building.plans.update_or_create(day=day, defaults=made)[0]


def as_followed(entry: dict[str, Any]) -> list[list[float] | None]:
    """A zone's settings by hour as people felt them: a new plan cannot change the hours gone by."""
    followed = entry.get("followed", [])
    return [*followed, *entry["chosen"][len(followed) :]]


def _settle(
    building: Building, zones: list[Zone], policy: Policy, wishes: dict[str, Any]
) -> dict[str, Any]:
    from comfort.engine import energy, planning
    from comfort.engine.day import Day, Room
    from comfort.engine.wishes import Wishes
    from comfort.gathering import EVERYONE

    if not zones:
        return {"zones": {}, "frontier": []}
    own = [wishes.get(str(zone.pk), {}).get("wishes") for zone in zones]
    rooms = [
        Room(z.area, z.lowest, z.highest, Wishes.from_json(found or wishes[EVERYONE]["wishes"]))
        for z, found in zip(zones, own, strict=True)
    ]
    hours = range(building.opens, building.closes)
    outside = energy.outdoors([h + 0.5 for h in range(24)], policy.outside_low, policy.outside_high)
    day = Day(rooms, hours, outside)
    price = planning.USUAL_PRICE if policy.price is None else policy.price
    chosen = day.best(price)
    points = planning.frontier(day.best)

    def figures(point: planning.Point) -> tuple[int, float]:
        return round(100 * day.comfort(point)), round(point.energy, 1)

    # Points that would read the same are one choice.
    shown = {figures(point): point for point in (*planning.spread(points, POINTS_SHOWN), chosen)}
    before, after = [None] * hours.start, [None] * (24 - hours.stop)
    return {
        "zones": {
            str(zone.pk): {
                "is_small": found is None,
                "chosen": [*before, *settings, *after],
                "comfort": [*before, *best, *after],
            }
            for zone, found, settings, best in zip(
                zones, own, chosen.settings(), points[0].settings(), strict=True
            )
        },
        "frontier": [
            {"price": point.price, "comfort": comfort, "energy": used, "chosen": point is chosen}
            for (comfort, used), point in sorted(shown.items(), key=lambda pair: pair[1].price)
        ],
    }


def replan(progress: Progress, building_id: int, day: str) -> None:
    building = Building.objects.filter(pk=building_id).first()
    if building and date.fromisoformat(day) >= today(building):
        current_plan(building, date.fromisoformat(day), reread=True)


def replanning(building: Building, day: date) -> Job | None:
    """The job that is updating that day's plan now."""
    jobs = jobs_for(replan, building_id=building.pk, day=day.isoformat())
    return jobs.filter(state__in=Job.UNFINISHED).first()


@transaction.atomic
def start_replanning(building: Building, day: date) -> Job:
    """Asking again while it is under way starts nothing more."""
    arguments = {"building_id": building.pk, "day": day.isoformat()}
    return replanning(building, day) or start_job(
        building.organisation, replan, _("Updating the plan"), **arguments
    )


def keep_plans_current() -> None:
    """The worker's chore: plan each open day, and look again every hour until closing."""
    for building in Building.objects.filter(zones__isnull=False).distinct():
        now = timezone.localtime(timezone=building.clock)
        building.plans.filter(day__lt=now.date()).exclude(basis=[]).update(wishes={}, basis=[])
        if now.weekday() not in building.open_days or now.hour >= building.closes:
            continue
        recent = building.plans.filter(day=now.date(), read_at__gt=timezone.now() - REREAD_AFTER)
        if not recent.exists():
            start_replanning(building, now.date())


def register() -> None:
    audit.describe(SENTENCES)
    every(300, keep_plans_current)
