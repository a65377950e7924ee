"""One occupant's view of the plan. It is worked out the same way with or without a priority."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from statistics import fmean

from comfort import schedules
from comfort.engine import explaining
from comfort.engine.day_schedules import PARTS
from comfort.models import Occupant, Plan, Zone
from comfort.schedules import Slot
from comfort.templatetags.comfort import degrees
from foundation.messages import Message, _

_PART_AT = {hour: part for part, hours in PARTS.items() for hour in hours}
_NOTHING_KNOWN = _("Tell us what you like, and this page will say how close the plan comes.")
_DELAY = _(
    "New answers change a zone's plan once five people there have given some, or else on the "
    "next day. That way, nobody can tell what you said."
)


@dataclass(frozen=True)
class Explanation:
    zone: Zone
    day: date
    hours: list[Slot]
    reasons: list[Message]
    better_zone: Zone | None = None
    suggestion: Message | None = None


def for_occupant(
    occupant: Occupant, day: date, zone: Zone | None = None, unit: str | None = None
) -> Explanation | None:
    """For that day or the next open one. None if there is no plan, or we know of no zone."""
    from comfort.tastes import Tastes

    building, unit = occupant.building, unit or occupant.unit
    open_day = schedules.next_open_day(building, day)
    plan = schedules.plan_for(building, open_day) if open_day else None
    if plan is None:
        return None
    tastes = Tastes(building, building.occupants.filter(pk=occupant.pk))
    if zone is None and tastes.occupants:
        zone = building.zones.filter(pk=int(tastes.whereabouts(plan.day)[0][0])).first()
    if zone is None or not (slots := schedules.slots(plan, zone)):
        return None
    if not tastes.is_known.any():
        return Explanation(zone, plan.day, schedules.joined(slots), [Message(_NOTHING_KNOWN)])

    wanted = [round(float(ideal), 1) for ideal in tastes.ideals()[0]]
    usual = range(24)[occupant.arrives : occupant.leaves]
    theirs = [slot for slot in slots if slot.start.hour in usual] or slots
    entry = plan.zones[str(zone.pk)]
    hours = [
        explaining.Hour(
            wanted=wanted[slot.start.hour],
            set_point=slot.set_point,
            most_comfortable=best[0],
            wanted_air=occupant.ventilation.get(_PART_AT[slot.start.hour]),
            air=slot.ventilation,
            most_comfortable_air=best[1],
        )
        for slot in theirs
        if (best := entry["comfort"][slot.start.hour])
    ]
    show = partial(degrees, unit=unit)
    reasons = explaining.reasons(hours, (zone.lowest, zone.highest), entry["is_small"], show)
    if stated := occupant.wishes:
        mean = fmean(stated.values())
        said = fmean(stated.get(_PART_AT[slot.start.hour], mean) for slot in theirs)
        reasons[:0] = explaining.learned(said, said + float(tastes.model.ideal(0)) - mean, show)
    spans = schedules.joined([replace(slot, wanted=wanted[slot.start.hour]) for slot in slots])
    better, suggestion = _suggest(plan, zone, {s.start.hour: wanted[s.start.hour] for s in theirs})
    return Explanation(zone, plan.day, spans, [*reasons, Message(_DELAY)], better, suggestion)


def _suggest(plan: Plan, own: Zone, wanted: dict[int, float]) -> tuple[Zone | None, Message | None]:
    def gap(zone: Zone) -> float:
        chosen = plan.zones[str(zone.pk)]["chosen"]
        return explaining.gap(list(wanted.values()), [chosen[hour][0] for hour in wanted])

    others = [zone for zone in plan.building.zones.exclude(pk=own.pk) if str(zone.pk) in plan.zones]
    if not others:
        return None, None
    best = min(others, key=gap)
    if gap(own) - gap(best) < explaining.CLOSE - 1e-9:
        return None, Message(_("No other zone would suit you much better."))
    template = _("%(zone)s would suit you better: its plan is closer to what you like.")
    return best, Message(template, {"zone": plan.building.named(best.name)})
