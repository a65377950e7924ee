"""The team's report on stated preferences."""

import json
from typing import Any

from django.http import Http404
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from foundation.access.guards import StaffRequest
from foundation.files import actions as files
from studies import datasets
from studies.actions import exports, reporting
from studies.forms.salary import ReportForm
from studies.models import Participant, Study
from studies.salary import presenting, sampling
from studies.views.data import mode_of
from studies.views.guards import team_view


@team_view
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: StaffRequest, study: Study) -> HttpResponseBase:
    mode = mode_of(request)
    editions = datasets.editions(study, mode)
    chosen = [e for e in editions if e.name in request.GET.getlist("version")]
    chosen = chosen or datasets.alike(editions)
    context: dict[str, Any] = {"study": study, "mode": mode}
    if not chosen or not sampling.applies_to(design := chosen[-1].version.design):
        return render(request, "studies/salary/report.html", context)
    versions = [edition.version.pk for edition in chosen]
    file = reporting.offered(study, mode)
    made = (
        json.loads(file.path.read_bytes()) if file and file.details["versions"] == versions else {}
    )
    form = ReportForm(design, request.POST or None, made.get("choices", {}))
    if form.is_valid():
        reporting.ask_for_report(study, mode, request.user, versions, form.cleaned_data)
        return redirect(request.get_full_path())
    context |= {"form": form, "job": reporting.latest_job(study, mode)}
    if file and made:
        completed = study.participants.filter(
            mode=mode, version__in=versions, status=Participant.Status.COMPLETED
        )
        context |= {
            "report": presenting.present(made),
            "made_at": file.created_at,
            "is_behind": completed.count() != file.details["completed"],
        }
    return render(
        request, "studies/salary/report.html", context, status=422 if form.errors else 200
    )


@team_view
@require_safe
def figures(request: StaffRequest, study: Study) -> HttpResponseBase:
    if (file := reporting.offered(study, mode_of(request))) is None:
        raise Http404
    exports.record_download(study, file, request.user)
    return files.download(file)
