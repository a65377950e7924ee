"""Finding the process that a URL names, for those who may see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext

from budgets.models import Process
from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.messages import InputError

_PROCESSES = Process.objects.select_related("organisation", "election")


def staff_view(permission: Permission = Permission.MANAGE_VOTES) -> Callable[[View], View]:
    """Call `view(request, process)`. If an action refuses, the overview says why."""

    def decorate(view: View) -> View:
        @requires(permission)
        @wraps(view)
        def guarded(
            request: StaffRequest, organisation: Organisation, process: str, **kwargs: Any
        ) -> HttpResponseBase:
            found = get_object_or_404(_PROCESSES, organisation=organisation, slug=process)
            try:
                with timezone.override(found.zone):
                    return view(request, found, **kwargs)
            except InputError as refusal:
                messages.error(request, refusal.render(gettext))
                return redirect(found.url("manage"))

        return guarded

    return decorate


def public_view(view: View) -> View:
    """Call `view(request, process)`. Until it is public, only its own staff can look."""

    @wraps(view)
    def guarded(request: HttpRequest, org: str, process: str, **kwargs: Any) -> HttpResponseBase:
        found = get_object_or_404(_PROCESSES, organisation__slug=org, slug=process)
        if not found.is_public and not is_staff(request, found):
            raise Http404
        request.organisation = found.organisation  # type: ignore[attr-defined]  # For base.html.
        try:
            with timezone.override(found.zone):
                response = view(request, found, **kwargs)
        except InputError as refusal:
            messages.error(request, refusal.render(gettext))
            return redirect(found)
        if not found.is_public:
            add_never_cache_headers(response)
        return response

    return guarded


def is_staff(request: HttpRequest, process: Process, permission: Permission | None = None) -> bool:
    """For a public page that shows more to the staff of its own organisation."""
    if not request.user.is_authenticated:
        return False
    member = request.user.memberships.filter(organisation=process.organisation_id).first()
    if member is None or member.lacks_second_factor:
        return False
    return permission is None or permission in member.permissions
