"""Guards for a place that staff set up, and that its people reach by private link."""

from collections.abc import Callable
from datetime import tzinfo
from functools import wraps
from typing import Any

from django.db.models import Model
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache

from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.passes import Passes
from foundation.access.permissions import Permission
from foundation.access.views.forms import refusal_shown

type Guard = Callable[[Callable[..., HttpResponseBase]], View]


def organisers_of[Place](
    find: Callable[[StaffRequest, str], Place],
    overview: Callable[[Place], str],
    permission: Permission = Permission.MANAGE_VOTES,
    zone: Callable[[Place], tzinfo] | None = None,
    named_by: str = "key",
) -> Guard:
    """The guard calls `view(request, place)`. If an action refuses, the overview says why.

    `find` is given the part of the URL called `named_by`, and must look only in the organisation
    of `request.membership`. Times are in that organisation's zone, unless the place has its own.
    """

    def guard(view: Callable[..., HttpResponseBase]) -> View:
        @requires(permission)
        @wraps(view)
        def guarded(
            request: StaffRequest, organisation: Organisation, **kwargs: Any
        ) -> HttpResponseBase:
            place = find(request, kwargs.pop(named_by))
            local = zone(place) if zone else organisation.zone
            with refusal_shown(request), timezone.override(local):
                return view(request, place, **kwargs)
            return redirect(overview(place))

        return guarded

    return guard


def by_key[M: Model](model: type[M]) -> Callable[[StaffRequest, str], M]:
    """The usual `find`: the organisation's row with that key."""
    return lambda request, key: _find(model, organisation=request.membership.organisation, key=key)


def people_of(model: type[Model], relation: str, passes: Passes, join_url: str) -> Guard:
    """The guard calls `view(request, person)`. If an action refuses, their own page says why."""

    def guard(view: Callable[..., HttpResponseBase]) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
            place = _find(model, key=key)
            person = passes.remembered(request, place, getattr(place, relation).all())
            if person is None:
                return redirect(join_url, key)
            with refusal_shown(request), timezone.override(place.organisation.zone):
                return view(request, person, **kwargs)
            return redirect(place)

        return guarded

    return guard


def _find(model: type[Model], **fields: object) -> Any:
    return get_object_or_404(model._default_manager.select_related("organisation"), **fields)
