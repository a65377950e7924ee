"""The way from a comfort study to a simulated office."""

from io import BytesIO

from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.downloads import written_file
from studies import office
from studies.actions.exports import write_office
from studies.models import Study
from studies.views.data import mode_of
from studies.views.guards import team_view


@team_view
@require_safe
def overview(request: StaffRequest, study: Study) -> HttpResponseBase:
    mode = mode_of(request)
    is_manager = Permission.MANAGE_BUILDINGS in request.membership.permissions
    context = {
        "study": study,
        "mode": mode,
        "count": len(office.people(study, mode)),
        "crowd": f"{office.SOURCE}:{office.crowd_key(study, mode)}",
        "buildings": study.organisation.buildings.all() if is_manager else [],
    }
    return render(request, "studies/office.html", context)


@team_view
@require_safe
def people(request: StaffRequest, study: Study) -> HttpResponseBase:
    mode = mode_of(request)
    name = write_office(study, mode, request.user, file := BytesIO())
    return written_file(name, file)
