"""Finding the process that a URL names, for those who may see it."""

from functools import wraps
from operator import attrgetter
from typing import Any

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from budgets.models import Process
from foundation.access.guards import StaffRequest, View, permissions_in
from foundation.access.permissions import Permission
from foundation.access.place_guards import Guard, organisers_of
from foundation.access.views.forms import refusal_shown

_PROCESSES = Process.objects.select_related("organisation", "election")


def _find(request: StaffRequest, slug: str) -> Process:
    return get_object_or_404(_PROCESSES, organisation=request.membership.organisation, slug=slug)


def staff_view(permission: Permission = Permission.MANAGE_VOTES) -> Guard:
    """Call `view(request, process)`. If an action refuses, the overview says why."""
    return organisers_of(
        _find, lambda found: found.url("manage"), permission, attrgetter("zone"), "process"
    )


def public_view(view: View) -> View:
    """Call `view(request, process)`. Until it is public, only its own staff can look."""

    @wraps(view)
    def guarded(request: HttpRequest, org: str, process: str, **kwargs: Any) -> HttpResponseBase:
        found = get_object_or_404(_PROCESSES, organisation__slug=org, slug=process)
        if not found.is_public and not is_staff(request, found):
            raise Http404
        request.organisation = found.organisation  # type: ignore[attr-defined]  # For base.html.
        with refusal_shown(request), timezone.override(found.zone):
            response = view(request, found, **kwargs)
            if not found.is_public:
                add_never_cache_headers(response)
            return response
        return redirect(found)

    return guarded


def is_staff(
    request: HttpRequest, process: Process, permission: Permission = Permission.VIEW_VOTES
) -> bool:
    """For a public page that shows more to the staff of its own organisation."""
    return permission in permissions_in(process.organisation, request.user)
