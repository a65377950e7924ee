"""Finding the series that a URL names, for its organiser or for one of its members."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from elections.models import Series
from elections.series.passes import PASSES
from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import refusal_shown


def overview_of(series: Series) -> str:
    return reverse("series:overview", args=[series.organisation.slug, series.key])


def organiser_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, series)`. If an action refuses, the overview says why."""

    @requires(Permission.MANAGE_VOTES)
    @wraps(view)
    def guarded(
        request: StaffRequest, organisation: Organisation, key: str, **kwargs: Any
    ) -> HttpResponseBase:
        series = get_object_or_404(organisation.series, key=key)
        with refusal_shown(request):
            return view(request, series, **kwargs)
        return redirect(overview_of(series))

    return guarded


def member_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, member)`. If an action refuses, the member's own page says why."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
        series = get_object_or_404(Series.objects.select_related("organisation"), key=key)
        member = PASSES.remembered(request, series, series.members.all())
        if member is None:
            return redirect("series:join", key)
        with refusal_shown(request), timezone.override(series.organisation.zone):
            return view(request, member, **kwargs)
        return redirect(series)

    return guarded
