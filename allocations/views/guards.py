"""Finding the allocation that a URL names, for its organiser or for one of its people."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from allocations.models import Allocation
from allocations.passes import PASSES
from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import refusal_shown


def page_of(allocation: Allocation, name: str = "overview", *more: object) -> str:
    place = [allocation.organisation.slug, allocation.key, *more]
    return reverse(f"allocations:{name}", args=place)


def organiser_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, allocation)`. If an action refuses, the overview says why."""

    @requires(Permission.MANAGE_VOTES)
    @wraps(view)
    def guarded(
        request: StaffRequest, organisation: Organisation, key: str, **kwargs: Any
    ) -> HttpResponseBase:
        allocation = get_object_or_404(organisation.allocations, key=key)
        with refusal_shown(request):
            return view(request, allocation, **kwargs)
        return redirect(page_of(allocation))

    return guarded


def person_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, person)`. If an action refuses, their own page says why."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
        allocation = get_object_or_404(Allocation.objects.select_related("organisation"), key=key)
        person = PASSES.remembered(request, allocation, allocation.people.all())
        if person is None:
            return redirect("allocations:join", key)
        with refusal_shown(request), timezone.override(allocation.organisation.zone):
            return view(request, person, **kwargs)
        return redirect(allocation)

    return guarded
