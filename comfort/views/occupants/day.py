"""The plan for somebody's zone, and why."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from comfort.actions import asking, profiles
from comfort.models import Occupant, Zone
from comfort.views.occupants.visits import Visit, occupant_view


@occupant_view
@require_safe
def my_day(request: HttpRequest, visit: Visit) -> HttpResponse:
    occupant = visit.occupant
    if occupant and occupant.zone:
        is_asked = request.method == "GET" and asking.take_turn(occupant, timezone.now())
        return _plan(visit, occupant.zone, is_asked=is_asked)
    if occupant and (vote := occupant.votes.order_by("hour").last()):
        return _plan(visit, vote.zone)
    return visit.page("zones", here="day", zones=visit.building.zones.all())


@occupant_view
@require_safe
def zone_day(request: HttpRequest, visit: Visit, zone: str) -> HttpResponse:
    return _plan(visit, visit.zone(zone))


@occupant_view
@require_POST
def choose_unit(request: HttpRequest, visit: Visit, zone: str) -> HttpResponse:
    unit = "F" if request.POST.get("unit") == "F" else "C"
    response = visit.go_to("zone_day", visit.zone(zone).key)
    if visit.occupant:
        profiles.choose_unit(visit.occupant, unit)
    else:  # Nothing is stored about somebody who has only looked.
        response["Location"] += f"?unit={unit}"
    return response


def _plan(visit: Visit, zone: Zone, *, is_asked: bool = False) -> HttpResponse:
    from comfort import explaining  # It loads the numerical libraries.

    building, today = visit.building, timezone.localdate()
    asked_for = visit.request.GET.get("unit", "")
    person = visit.occupant or Occupant(
        building=building, unit=asked_for if asked_for in ("C", "F") else building.unit
    )
    plan = explaining.for_occupant(person, today, zone=zone, unit=person.unit)
    return visit.page(
        "day",
        here="day",
        zone=zone,
        unit=person.unit,
        today=today,
        is_asked=is_asked,
        has_profile=person.zone_id is not None and person.arrives is not None,
        plan=plan,
        has_wishes=plan and any(hour.wanted is not None for hour in plan.hours),
        reasons=[reason.render(gettext) for reason in plan.reasons] if plan else [],
        suggestion=plan and plan.suggestion and plan.suggestion.render(gettext),
    )
