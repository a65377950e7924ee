"""The one way into an organisation's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache

from foundation.access.models import Membership, Organisation, User
from foundation.access.permissions import Permission
from foundation.compiled import Given, Read

type View = Callable[..., HttpResponseBase]

_MEMBERSHIP = Read(
    lambda: Membership.objects.select_related("organisation").filter(
        user=Given("user"), organisation__slug=Given("slug")
    )
)


class StaffRequest(HttpRequest):
    """A request from a signed-in person. `membership` is there behind `requires`."""

    user: User
    membership: Membership


def permissions_in(organisation: Organisation, user: User | AnonymousUser) -> frozenset[Permission]:
    """For a page outside `/manage/` that shows more to the organisation's own staff."""
    if not user.is_authenticated:
        return frozenset()
    membership = user.memberships.filter(organisation=organisation).first()
    return membership.permissions if membership else frozenset()


def requires(permission: Permission) -> Callable[[View], View]:
    """Guard a view under `/manage/<slug:org>/`, and call it as `view(request, organisation, ...)`.

    Someone from outside the organisation gets 404, as if it did not exist. Inside the view,
    times are read and shown in the organisation's zone.
    """

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: StaffRequest, org: str, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if (membership := _MEMBERSHIP.first(user=request.user.pk, slug=org)) is None:
                raise Http404
            membership.user, request.membership = request.user, membership
            if request.membership.lacks_second_factor:
                return redirect("access:two_step")
            if permission not in request.membership.permissions:
                raise PermissionDenied
            organisation = request.membership.organisation
            with timezone.override(organisation.zone):
                return view(request, organisation, **kwargs)

        return guarded

    return decorate
