"""The set-points and ventilation that a building is to follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from comfort.actions.plans import current_plan, today
from comfort.models import Building, Plan, Zone

__all__ = ["Slot", "joined", "next_open_day", "plan_for", "published", "slots", "today"]

AIR_NAMES = ("low", "medium", "high")
AIR_LABELS = (
    pgettext_lazy("fresh air", "Low"),
    pgettext_lazy("fresh air", "Medium"),
    pgettext_lazy("fresh air", "High"),
)


@dataclass(frozen=True)
class Slot:
    zone: Zone
    start: datetime
    end: datetime
    set_point: float
    ventilation: int
    wanted: float | None = None
    """On an occupant's own page, the °C that they like then."""

    @property
    def air(self) -> StrOrPromise:
        return AIR_LABELS[self.ventilation]


def next_open_day(building: Building, day: date) -> date | None:
    """That day itself, if the building is open on it."""
    week = (day + timedelta(ahead) for ahead in range(7))
    return next((one for one in week if one.weekday() in building.open_days), None)


def days_planned(building: Building) -> list[date]:
    """Today, if the building is open, and the next open day."""
    now = today(building)
    days = next_open_day(building, now), next_open_day(building, now + timedelta(1))
    return sorted({day for day in days if day})


def plan_for(building: Building, day: date) -> Plan | None:
    if day in days_planned(building):
        return current_plan(building, day)
    return building.plans.defer("wishes").filter(day=day, day__lt=today(building)).first()


def published(building: Building, day: date) -> list[Slot]:
    """A slot for each zone and open hour. None for a day that is closed or not planned yet."""
    plan = plan_for(building, day)
    return [slot for zone in building.zones.all() for slot in slots(plan, zone)] if plan else []


def slots(plan: Plan, zone: Zone) -> list[Slot]:
    """An hour that the clocks skip has no slot, and one that they repeat has a long one."""
    clock = plan.building.clock
    midnight = datetime.combine(plan.day, time(), clock)
    edges = [(midnight + timedelta(hours=hour)).astimezone(UTC) for hour in range(25)]
    return [
        Slot(
            zone,
            edges[hour].astimezone(clock),
            edges[hour + 1].astimezone(clock),
            # A past day's plan may be older than the limits.
            min(max(setting[0], zone.lowest), zone.highest),
            setting[1],
        )
        for hour, setting in enumerate(plan.zones.get(str(zone.pk), {}).get("chosen", ()))
        if setting and edges[hour] < edges[hour + 1]
    ]


def joined(hours: Sequence[Slot]) -> list[Slot]:
    """Hours in a row with the same settings become one slot."""
    spans: list[Slot] = []
    for slot in hours:
        if spans and replace(spans[-1], start=slot.start, end=slot.end) == slot:
            spans[-1] = replace(spans[-1], end=slot.end)
        else:
            spans.append(slot)
    return spans
