"""Finding the building that a URL names, for its managers."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from comfort.models import Building
from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.messages import InputError


def page_of(building: Building, name: str = "overview", *more: object) -> str:
    return reverse(f"comfort:{name}", args=[building.organisation.slug, building.key, *more])


def manager_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, building)` in its time zone. If an action refuses, say why."""

    @requires(Permission.MANAGE_BUILDINGS)
    @wraps(view)
    def guarded(
        request: StaffRequest, organisation: Organisation, key: str, **kwargs: Any
    ) -> HttpResponseBase:
        building = get_object_or_404(organisation.buildings, key=key)
        try:
            with timezone.override(building.clock):
                return view(request, building, **kwargs)
        except InputError as refusal:
            messages.error(request, refusal.render(gettext))
            return redirect(page_of(building))

    return guarded
