"""The report and its files."""

import tempfile
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from deliberation.actions.planning import log
from deliberation.actions.reporting import ask_for_report, current_report
from deliberation.models import Deliberation
from deliberation.report import page
from deliberation.report.exports import EXPORTS
from deliberation.views.guards import public_deliberation, staff_view
from foundation.access.audit import describe
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.downloads import written_file
from foundation.messages import _
from foundation.tables.writing import write_csv

describe(
    {
        "discussion.exported": _(
            "Downloaded %(file)s (rows: %(rows)s) of the discussion of “%(subject)s”."
        )
    }
)


@staff_view(Permission.VIEW_RESULTS)
def report(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    if request.method == "POST" and _is_over(deliberation):
        ask_for_report(deliberation)
        return redirect(request.path)
    allowed = request.membership.permissions
    files = {name: export.title for name, export in EXPORTS.items() if export.permission in allowed}
    return render(
        request, "deliberation/report/staff.html", _context(deliberation) | {"files": files}
    )


@require_safe
@never_cache
def public_report(request: HttpRequest, key: str) -> HttpResponse:
    deliberation = public_deliberation(key)
    if not (_is_over(deliberation) and deliberation.election.has_public_totals):
        raise Http404
    return render(request, "deliberation/report/public.html", _context(deliberation))


@staff_view(Permission.VIEW_RESULTS)
@require_safe
def report_file(request: StaffRequest, deliberation: Deliberation, name: str) -> HttpResponseBase:
    if name not in EXPORTS:
        raise Http404
    export = EXPORTS[name]
    if export.permission not in request.membership.permissions:
        raise PermissionDenied
    if not _is_over(deliberation) or not (current := current_report(deliberation))[1]:
        return redirect(deliberation.staff_url("report"))
    # Written whole before any is sent, so that a fault cannot leave a short file that looks right.
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    rows = write_csv(file, list(export.columns), export.rows(deliberation, current[0]))
    log(deliberation, request.user, "exported", file=f"{name}.csv", rows=rows)
    return written_file(f"{name}.csv", file)


def _is_over(deliberation: Deliberation) -> bool:
    return deliberation.phase == Deliberation.Phase.FINISHED


def _context(deliberation: Deliberation) -> dict[str, Any]:
    election = deliberation.election
    known = {
        "deliberation": deliberation,
        "election": election,
        "organisation": election.organisation,
    }
    if not _is_over(deliberation):
        return known
    stored, is_current = current_report(deliberation)
    return known | (page.context(deliberation, stored) if is_current else {"job": stored.job})
