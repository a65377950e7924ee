"""Finding the case that a URL names, for its organiser or for one of its parties."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from foundation.access.guards import View
from foundation.access.permissions import Permission
from foundation.access.place_guards import by_key, organisers_of, people_of
from negotiation import codes
from negotiation.kinds import KINDS
from negotiation.models import Case, Party


def overview_of(case: Case) -> str:
    return reverse("negotiation:overview", args=[case.organisation.slug, case.key])


organiser_view = organisers_of(by_key(Case), overview_of, Permission.MEDIATE)
party_view = people_of(Case, "parties", codes.PASSES, "negotiation:join")


def place_of(party: Party) -> str:
    """The name of the page where this party belongs now."""
    case, kind = party.case, KINDS[party.case.kind]
    if case.phase == Case.Phase.STATING:
        return kind.stating_view if party.stated is None else "negotiation:waiting"
    if party.stated is None or case.is_erased or not case.has_begun:
        return "negotiation:outcome"
    return kind.settling_view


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
