"""Finding the case that a URL names, for its organiser or for one of its parties."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.messages import InputError
from negotiation import codes
from negotiation.kinds import KINDS
from negotiation.models import Case, Party


def overview_of(case: Case) -> str:
    return reverse("negotiation:overview", args=[case.organisation.slug, case.key])


def organiser_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, case)`. If an action refuses, the overview says why."""

    @requires(Permission.MEDIATE)
    @wraps(view)
    def guarded(
        request: StaffRequest, organisation: Organisation, key: str, **kwargs: Any
    ) -> HttpResponseBase:
        case = get_object_or_404(organisation.cases, key=key)
        try:
            return view(request, case, **kwargs)
        except InputError as refusal:
            messages.error(request, refusal.render(gettext))
            return redirect(overview_of(case))

    return guarded


def place_of(party: Party) -> str:
    """The name of the page where this party belongs now."""
    case, kind = party.case, KINDS[party.case.kind]
    if case.phase == Case.Phase.STATING:
        return kind.stating_view if party.stated is None else "negotiation:waiting"
    if party.stated is None or case.is_erased or not case.has_begun:
        return "negotiation:outcome"
    return kind.settling_view


def party_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, party)`. If an action refuses, the party's own page says why."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
        case = get_object_or_404(Case.objects.select_related("organisation"), key=key)
        party = codes.PASSES.remembered(request, case, case.parties.all())
        if party is None:
            return redirect("negotiation:join", key)
        try:
            with timezone.override(case.organisation.zone):
                return view(request, party, **kwargs)
        except InputError as refusal:
            messages.error(request, refusal.render(gettext))
            return redirect(case)

    return guarded


def _only_at(place: str, *kinds: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @party_view
        @wraps(view)
        def guarded(request: HttpRequest, party: Party, **kwargs: Any) -> HttpResponseBase:
            case = party.case
            if case.kind not in kinds or place_of(party) != getattr(KINDS[case.kind], place):
                return redirect(case)
            return view(request, party, **kwargs)

        return guarded

    return decorate


def stating_view(*kinds: str) -> Callable[[View], View]:
    """`party_view`, for a party to one of these kinds who has yet to commit."""
    return _only_at("stating_view", *kinds)


def settling_view(*kinds: str) -> Callable[[View], View]:
    """`party_view`, for a party to one of these kinds whose preferences count, once they froze."""
    return _only_at("settling_view", *kinds)
