from importlib import import_module
from typing import cast

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from foundation.access.guards import StaffRequest
from foundation.access.models import Organisation
from foundation.access.views.forms import refusal_shown
from foundation.downloads import json_file, table_file
from lab import queries
from lab.engine import exports
from lab.models import Case, Run
from lab.showing import pages
from lab.views.guards import CaseRequest, case_view, lab_view, run_view


@run_view
@require_safe
def run_page(request: StaffRequest, run: Run) -> HttpResponse:
    if run.finished_at is None:
        return render(request, "lab/unfinished.html", pages.of_run(run, []))
    if not run.sweeps:
        return _case_page(request, run.cases.get())
    cases = queries.cases_of(run)
    context = pages.of_run(run, cases) | pages.of_sweep(cases, request.GET.get("figure", ""))
    return render(request, "lab/sweep.html", context)


@case_view
@require_safe
def case_page(request: StaffRequest, case: Case) -> HttpResponse:
    return _case_page(request, case)


@lab_view
@require_safe
def compare(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    chosen = queries.finished_runs(
        organisation, request.GET.getlist("run"), pages.MOST_COMPARED + 1
    )
    with refusal_shown(request):
        context = pages.of_comparison(chosen, request.GET.get("figure", ""))
        return render(request, "lab/compare.html", context)
    return redirect("lab:home", organisation.slug)


@run_view
@require_safe
def table(request: StaffRequest, run: Run, name: str) -> FileResponse:
    summaries = [case.summary for case in queries.cases_of(run)]
    if not summaries or name not in (sheets := exports.tables(run.experiment(), summaries)):
        raise Http404
    return table_file(_file_name(run, f"{name}.csv"), sheets[name].header, sheets[name].rows())


@run_view
@require_safe
def report(request: StaffRequest, run: Run) -> HttpResponse:
    if not (summaries := [case.summary for case in queries.cases_of(run)]):
        raise Http404
    whole = exports.report(run.experiment(), summaries, run.digests, run.version)
    return json_file(_file_name(run, "results.json"), whole)


def _case_page(request: StaffRequest, case: Case) -> HttpResponse:
    run = case.run
    cast(CaseRequest, request).lab_case = case
    frame = pages.of_run(run, [case], case) | pages.of_case(case)
    own = import_module(f"lab.{run.model_name}.page").context(request, case.detail)
    # Drawn by itself, so that the names in a model's context cannot clash with the frame's.
    given = {"organisation": run.organisation, "run": run, "case": case.number} | own
    part = render_to_string(f"lab/{run.model_name}/detail.html", given, request)
    cases = len(run.experiment().cases())
    return render(request, "lab/case.html", frame | {"part": part, "cases": cases})


def _file_name(run: Run, ending: str) -> str:
    return f"{run.model_name}-{run.key}-{ending}"
