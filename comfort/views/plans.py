"""The managers' plan, its file, and comfort by zone and hour."""

from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import number_format
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from comfort import by_hour as comfort_by_hour
from comfort import schedules
from comfort.actions import plans
from comfort.forms.plans import BalanceForm, WeatherForm
from comfort.models import Building
from comfort.views.guards import manager_view, page_of
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted
from foundation.charts.scatter import Axis, Cloud, Point, ScatterChart
from foundation.downloads import TABLE_FORMATS, table_file

COLUMNS = ("zone", "zone_key", "start", "end", "set_point_c", "set_point_f", "ventilation")


def _day(request: StaffRequest, building: Building) -> date:
    """The day asked for, if it is one that is planned, or else the first that is."""
    days = schedules.days_planned(building) or [schedules.today(building)]
    return next((day for day in days if day.isoformat() == request.GET.get("day")), days[0])


def _back(request: StaffRequest, building: Building) -> HttpResponse:
    return redirect(f"{page_of(building, 'plan')}?day={_day(request, building)}")


@manager_view
@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: StaffRequest, building: Building) -> HttpResponse:
    policy = plans.policy_of(building)
    weather = WeatherForm(policy, posted(request))
    if weather.is_valid():
        plans.set_weather(building, request.user, **weather.cleaned_data)
        messages.success(request, gettext("The plan now allows for this weather."))
        return _back(request, building)
    day, zones = _day(request, building), list(building.zones.all())
    context: dict[str, Any] = {"building": building, "day": day, "form": weather, "zones": zones}
    job = plans.replanning(building, day)  # First, or it could end unseen after the plan is read.
    if zones and (found := schedules.plan_for(building, day)):
        context |= {
            "plan": found,
            "policy": policy,
            "days": schedules.days_planned(building),
            "job": job,
            "chosen": next(point for point in found.frontier if point["chosen"]),
            "chart": _chart(found.frontier),
            "schedule": [(zone, schedules.joined(schedules.slots(found, zone))) for zone in zones],
        }
    status = 422 if weather.errors else 200
    return render(request, "comfort/planning/plan.html", context, status=status)


def _chart(frontier: list[dict[str, Any]]) -> ScatterChart:
    points = [
        Point(point["energy"], point["comfort"], label=str(number), tag=str(number))
        for number, point in enumerate(frontier, 1)
    ]
    chosen = [Point(p["energy"], p["comfort"], size=1) for p in frontier if p["chosen"]]
    return ScatterChart(
        gettext("Comfort against energy"),
        Axis(gettext("Simulated energy for the day (kWh)")),
        Axis(gettext("Comfort score"), lambda score: number_format(f"{score:g}")),
        [
            Cloud(gettext("Best possible plans"), points, joined=True),
            Cloud(gettext("In use"), chosen, hollow=True),
        ],
        [gettext("Point")],
    )


@manager_view
@require_POST
def choose(request: StaffRequest, building: Building) -> HttpResponse:
    form = BalanceForm(request.POST)
    if form.is_valid():
        plans.choose_balance(building, request.user, form.cleaned_data["price"])
        messages.success(request, gettext("This balance is now in use, and on later days too."))
    else:
        messages.error(request, gettext("Choose one of the points in the list."))
    return _back(request, building)


@manager_view
@require_POST
def replan(request: StaffRequest, building: Building) -> HttpResponse:
    if (day := _day(request, building)) in schedules.days_planned(building):
        plans.start_replanning(building, day)
    return _back(request, building)


@manager_view
@require_safe
def schedule_file(request: StaffRequest, building: Building) -> FileResponse:
    kind = request.GET.get("format", "csv")
    day = _date(request, "day") or _day(request, building)
    if kind not in TABLE_FORMATS or not (slots := schedules.published(building, day)):
        raise Http404
    rows = (
        (
            slot.zone.name,
            slot.zone.key,
            slot.start.isoformat(),
            slot.end.isoformat(),
            slot.set_point,
            round(slot.set_point * 9 / 5 + 32, 6),
            schedules.AIR_NAMES[slot.ventilation],
        )
        for slot in slots
    )
    return table_file(f"schedule-{day}.{kind}", COLUMNS, rows)


def _date(request: StaffRequest, name: str) -> date | None:
    if name not in request.GET:
        return None
    try:
        day = date.fromisoformat(request.GET[name])
    except ValueError:
        raise Http404 from None
    if not 1971 <= day.year <= 9000:
        raise Http404
    return day


@manager_view
@require_safe
def by_hour(request: StaffRequest, building: Building) -> HttpResponse:
    today, asked = schedules.today(building), _date(request, "week")
    day = min(asked or today, today)
    monday = day - timedelta(day.weekday())
    rows = comfort_by_hour.week(building, monday)
    if not asked and not _any_feeling(rows):  # As on a Monday morning.
        before = comfort_by_hour.week(building, monday - timedelta(7))
        if _any_feeling(before):
            monday, rows = monday - timedelta(7), before
    following = monday + timedelta(7)
    context = {
        "building": building,
        "monday": monday,
        "earlier": monday - timedelta(7),
        "later": following if following <= today else None,
        "hours": list(zip(*(cells for _, cells in rows), strict=True)),
        "rows": rows,
    }
    return render(request, "comfort/planning/by_hour.html", context)


def _any_feeling(rows: list[tuple[Any, list[comfort_by_hour.Cell]]]) -> bool:
    return any(cell.feeling for _, cells in rows for cell in cells)
