"""Finding the deliberation or room that a URL names, for those who may see it."""

from functools import wraps
from operator import attrgetter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from deliberation import passes
from deliberation.models import Deliberation, Participant
from foundation.access.guards import StaffRequest, View
from foundation.access.permissions import Permission
from foundation.access.place_guards import Guard, organisers_of

_DELIBERATIONS = Deliberation.objects.select_related("election__organisation", "contest")


def _find(request: StaffRequest, key: str) -> Deliberation:
    return get_object_or_404(
        _DELIBERATIONS.filter(election__host_address=""),
        election__organisation=request.membership.organisation,
        election__key=key,
    )


def staff_view(permission: Permission) -> Guard:
    """Call `view(request, deliberation)`. If an action refuses, the overview says why."""
    return organisers_of(_find, Deliberation.staff_url, permission, attrgetter("election.zone"))


def public_deliberation(key: str) -> Deliberation:
    return get_object_or_404(_DELIBERATIONS.exclude(phase=Deliberation.Phase.DRAFT), key=key)


def participant_view(view: View) -> View:
    """Call `view(request, participant)`. Anybody else is sent to the door."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
        deliberation = public_deliberation(key)
        participant = passes.holder(deliberation, request.COOKIES)
        if participant is None:
            return _send_on(request, deliberation)
        with timezone.override(deliberation.election.zone):
            return view(request, participant, **kwargs)

    return guarded


def seated_view(view: View) -> View:
    """Call `view(request, seat)`. Whoever holds no seat in that room is sent where they belong."""

    @participant_view
    @wraps(view)
    def guarded(
        request: HttpRequest, participant: Participant, room: int, **kwargs: Any
    ) -> HttpResponseBase:
        seat = participant.seats.held().select_related("room__stage").first()
        if seat is None or seat.room_id != room:
            if request.method == "POST":
                messages.warning(
                    request, _("You are no longer in this room, so that was not sent.")
                )
            return _send_on(request, participant.deliberation)
        seat.stage = seat.room.stage
        seat.stage.deliberation = participant.deliberation
        return view(request, seat, **kwargs)

    return guarded


def _send_on(request: HttpRequest, deliberation: Deliberation) -> HttpResponseBase:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(deliberation.get_absolute_url())
    return redirect(deliberation)
