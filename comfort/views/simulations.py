from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from comfort import crowds
from comfort.actions import simulating
from comfort.engine.control.advice import COLUMNS, advice, tables
from comfort.engine.control.settings import SEASONS, TITLES
from comfort.forms.simulation import SimulationForm
from comfort.models import Building
from comfort.views.guards import manager_view, page_of
from foundation.access.guards import StaffRequest
from foundation.access.views.confirming import confirmation
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.charts.scatter import Axis, Cloud, Point, ScatterChart
from foundation.downloads import json_file


@manager_view
def start(request: StaffRequest, building: Building) -> HttpResponse:
    offered = crowds.offered(building.organisation, request.user)
    form = SimulationForm(posted(request), offered, request.GET.get("crowd", ""))
    if form.is_valid():
        with refusal_in(form):
            crowd = form.cleaned_data["crowd"]
            return redirect(simulating.start(building, request.user, form.settings(), crowd))
    kept = building.simulations.select_related("job").defer("report")
    earlier = Paginator(kept, 10).get_page(request.GET.get("page"))
    context = {"building": building, "form": form, "simulations": earlier}
    return render(request, "comfort/control/start.html", context, status=status_of(form))


@manager_view
@require_safe
def report(request: StaffRequest, building: Building, run: str) -> HttpResponse:
    # With its job in one query, so that a job that has finished always has its report.
    simulation = get_object_or_404(building.simulations.select_related("job"), key=run)
    context: dict[str, Any] = {"building": building, "simulation": simulation}
    context["season"] = gettext(SEASONS.get(simulation.settings["season"], "Each season in turn"))
    if figures := simulation.report:
        headings = [gettext(heading) for heading in COLUMNS.values()]
        context |= {
            "advice": advice(figures, gettext),
            "headings": headings,
            "tables": [
                (title, [(name, list(zip(headings, cells, strict=True))) for name, cells in rows])
                for title, rows in tables(figures, gettext)
            ],
            "charts": [
                _chart(figures, "comfort", gettext("Comfort against energy")),
                _chart(figures, "worst_off", gettext("The worst-off person against energy")),
            ],
        }
    return render(request, "comfort/control/report.html", context)


@manager_view
@require_safe
def download(request: StaffRequest, building: Building, run: str) -> HttpResponse:
    if (figures := get_object_or_404(building.simulations, key=run).report) is None:
        raise Http404
    return json_file(f"comfort-simulation-{run}.json", figures)


@manager_view
def delete(request: StaffRequest, building: Building, run: str) -> HttpResponse:
    if request.method != "POST":
        kept = get_object_or_404(building.simulations, key=run)
        return confirmation(
            request,
            gettext("Delete this simulation?"),
            gettext("Its figures will be gone. If it is still running, it will stop."),
            about=kept,
            back_url=kept.get_absolute_url(),
        )
    if simulation := building.simulations.filter(key=run).first():
        simulating.delete(simulation, request.user)
        messages.success(request, gettext("The simulation has been deleted."))
    return redirect(page_of(building, "simulation"))


def _chart(figures: Mapping[str, Any], measure: str, title: str) -> ScatterChart:
    def place(point: Mapping[str, Any]) -> Point:
        return Point(*(round(100 * point[name]["mean"], 1) for name in ("energy", measure)))

    return ScatterChart(
        title,
        Axis(gettext("Simulated energy (always 22 °C is 100)")),
        Axis(gettext("Comfort out of 100")),
        [
            Cloud(gettext(label), [place(p) for p in figures["frontiers"][name]], joined=True)
            for name, label in TITLES.items()
        ],
        [gettext("Method")],
        gettext("Each line is one method, set to save more or less. Up and left is better."),
        heading_level=3,
    )
