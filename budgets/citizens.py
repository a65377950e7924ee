"""Who is at this browser, and which drafts are theirs. Citizens have no staff account."""

from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

from budgets.models import Citizen, Draft, Standing
from foundation.access.models import Organisation

SIGNED_IN_FOR = timedelta(days=30)
_PATH = "/budgets/"  # So that no request for a secret ballot carries a name.
_DRAFTS = "proposal-drafts"


def current(request: HttpRequest, organisation: Organisation) -> Citizen | None:
    secret = request.get_signed_cookie(_cookie(organisation), None, max_age=SIGNED_IN_FOR)
    return organisation.citizens.filter(secret=secret).first() if secret else None


def sign_in_url(organisation: Organisation, next_path: str) -> str:
    page = reverse("budgets:sign_in", args=[organisation.slug])
    return f"{page}?{urlencode({'next': next_path})}"


def remember(response: HttpResponseBase, citizen: Citizen) -> None:
    response.set_signed_cookie(
        _cookie(citizen.organisation),
        citizen.secret,
        max_age=SIGNED_IN_FOR,
        path=_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(request: HttpRequest, response: HttpResponseBase, organisation: Organisation) -> None:
    request.session.pop(_DRAFTS, None)
    response.delete_cookie(_cookie(organisation), path=_PATH, samesite="Lax")


def hold(request: HttpRequest, draft: Draft) -> None:
    held = request.session.get(_DRAFTS, [])
    if draft.key not in held:
        request.session[_DRAFTS] = [*held[-49:], draft.key]


def held_drafts(request: HttpRequest) -> QuerySet[Draft]:
    """Those typed in this browser, whether or not they have been sent since."""
    return Draft.objects.filter(key__in=request.session.get(_DRAFTS, []))


def own_drafts(
    request: HttpRequest, organisation: Organisation, citizen: Citizen | None
) -> QuerySet[Draft]:
    theirs = Q(key__in=request.session.get(_DRAFTS, []))
    if citizen:
        theirs |= Q(email=citizen.email)
    return (
        Draft.objects.filter(theirs, proposal__process__organisation=organisation)
        .filter(proposal__standing=Standing.DRAFT)
        .select_related("proposal__process__organisation", "revises")
        .order_by("-saved_at")
    )


def _cookie(organisation: Organisation) -> str:
    return f"citizen-{organisation.pk}"
