from functools import wraps
from typing import Any

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from lab.models import Case, Run

lab_view = requires(Permission.SIMULATE)


class CaseRequest(StaffRequest):
    """What a model's `page.context` is given."""

    lab_case: Case


def run_view(view: View) -> View:
    """Guard a view under `places.RUN`, and call it as `view(request, run, ...)`."""

    @lab_view
    @wraps(view)
    def guarded(
        request: StaffRequest, organisation: Organisation, key: str, **rest: Any
    ) -> HttpResponseBase:
        # With its job in one query, so that a job that has finished always has its results.
        run = get_object_or_404(organisation.lab_runs.select_related("job"), key=key)
        return view(request, run, **rest)

    return guarded


def case_view(view: View) -> View:
    """Guard a view under `places.CASE`, and call it as `view(request, case, ...)`."""

    @run_view
    @wraps(view)
    def guarded(request: StaffRequest, run: Run, number: int, **rest: Any) -> HttpResponseBase:
        return view(request, get_object_or_404(run.cases, number=number), **rest)

    return guarded
