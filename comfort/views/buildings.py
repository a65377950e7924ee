"""Setting up a building and its zones."""

from django.http import HttpResponse
from django.shortcuts import render

from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission


@requires(Permission.MANAGE_BUILDINGS)
def listing(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    return render(
        request, "comfort/buildings/list.html", {"buildings": organisation.buildings.all()}
    )
