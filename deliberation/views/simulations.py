from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from deliberation.actions import simulating
from deliberation.engine.simulation.settings import EVERY_CASE, FEWEST_ANSWERS, PRESETS
from deliberation.forms.simulation import SimulationForm
from deliberation.models import Stage
from deliberation.simulations import polls, showing
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.confirming import confirmation
from foundation.access.views.forms import posted, refusal_in, refusal_shown, status_of
from foundation.downloads import json_file, table_file
from foundation.messages import InputError, _


@requires(Permission.VIEW_RESULTS)
@require_safe
def listing(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    kept = organisation.simulations.select_related("job").defer("report")
    context = {
        "simulations": Paginator(kept, 30).get_page(request.GET.get("page")),
        "polls": polls.usable_polls(organisation)[:10],
    }
    return render(request, "deliberation/simulation/list.html", context)


@requires(Permission.SIMULATE)
def new(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    """`?preset=` or `?like=` an earlier one fills the form; `?poll=` names a deliberation."""
    with refusal_shown(request):
        values, poll = _starting_point(request, organisation)
        form = SimulationForm(posted(request), values, from_poll=bool(poll))
        if form.is_valid():
            with refusal_in(form):
                key, title = form.cleaned_data["key"], form.cleaned_data["title"]
                return redirect(
                    simulating.start(organisation, request.user, key, form.settings(), title, poll)
                )
        context = {"form": form, "poll": poll}
        return render(request, "deliberation/simulation/new.html", context, status=status_of(form))
    return redirect("deliberation:simulations", organisation.slug)


@requires(Permission.VIEW_RESULTS)
@require_safe
def detail(request: StaffRequest, organisation: Organisation, key: str) -> HttpResponse:
    # With its job in one query, so that a job that has finished always has its report.
    simulation = get_object_or_404(organisation.simulations.select_related("job"), key=key)
    context = {
        "simulation": simulation,
        "settings": showing.settings_shown(simulation.settings, simulation.from_poll),
        **(showing.page_parts(simulation.report) if simulation.report else {}),
    }
    return render(request, "deliberation/simulation/detail.html", context)


@requires(Permission.VIEW_RESULTS)
@require_safe
def download(
    request: StaffRequest, organisation: Organisation, key: str, as_json: bool
) -> HttpResponseBase:
    report = get_object_or_404(organisation.simulations, key=key).report
    if report is None:
        raise Http404
    if as_json:
        return json_file(f"simulation-{key}.json", report)
    return table_file(f"simulation-{key}.csv", showing.CSV_HEADER, showing.csv_rows(report))


@requires(Permission.SIMULATE)
def delete(request: StaffRequest, organisation: Organisation, key: str) -> HttpResponse:
    simulation = get_object_or_404(organisation.simulations, key=key)
    if request.method != "POST":
        return confirmation(
            request,
            gettext("Delete this simulation?"),
            gettext("Its figures will be gone. If it is still running, it will stop."),
            about=simulation,
            back_url=simulation.get_absolute_url(),
        )
    simulating.delete(simulation, request.user)
    messages.success(request, gettext("The simulation has been deleted."))
    return redirect("deliberation:simulations", organisation.slug)


def _starting_point(
    request: StaffRequest, organisation: Organisation
) -> tuple[dict[str, Any], Stage | None]:
    values = asdict(PRESETS.get(request.GET.get("preset", ""), EVERY_CASE))
    if like := request.GET.get("like"):
        earlier = get_object_or_404(organisation.simulations, key=like)
        return values | earlier.settings, earlier.poll
    if key := request.GET.get("poll"):
        stage = polls.usable_polls(organisation).filter(deliberation__key=key).first()
        if stage is None:
            raise InputError(
                _("The discussion must have ended, with at least %(fewest)s poll answers."),
                fewest=FEWEST_ANSWERS,
            )
        poll = polls.read(stage)
        return asdict(poll.settings(values | polls.planned_sizes(stage, poll))), stage
    return values, None
