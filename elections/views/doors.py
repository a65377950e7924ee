"""The ways in that need no code. Each ends in `admit`."""

import secrets
from dataclasses import astuple
from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST

from elections.actions.admitting import known_stranger, signed_in_voter, stranger
from elections.electorate.identity import (
    AddressLockedError,
    NumberLockedError,
    identify,
)
from elections.forms.voters import IdentityForm
from elections.models import Voter, WaysIn
from elections.passes import Cookie
from elections.preludes import why_nobody_enters
from elections.views.entering import admit, turn_away
from elections.views.guards import announced_election
from elections.views.pages import page
from elections.views.ways_in import way_back
from foundation.access.throttle import Limit, address_of
from foundation.access.views.forms import posted
from foundation.messages import InputError

ATTEMPT_COOKIE = Cookie("signing_in", timedelta(minutes=15))
BROWSER_COOKIE = "poll"
NEW_BROWSERS = Limit("open-poll", attempts=60, window=timedelta(minutes=10))
FAILED_SIGN_INS = Limit("openid", attempts=60, window=timedelta(minutes=10))


@never_cache
@sensitive_post_parameters()
def identity(request: HttpRequest, key: str) -> HttpResponse:
    ways = _with(key, "identity")
    election, form = ways.election, IdentityForm(ways, posted(request))
    if reason := why_nobody_enters(election):
        return turn_away(request, election, reason)
    if not form.is_valid():
        return page(request, "entering/identity", election, form=form)
    number, born, status = form.cleaned_data["number"], form.cleaned_data["born"], 429
    try:
        if voter := identify(election, number, born, address_of(request)):
            return admit(request, voter)
        reason, status = _("We have no voter with this number and date. Check them both."), 422
    except NumberLockedError:
        reason = _(
            "This number has been tried too often, so it is locked here for up to a day. Any other "
            "way in still works, and the organisers can give you a code."
        )
    except AddressLockedError:
        reason = _(
            "Many wrong answers have come from this network. Try again in ten minutes, or on "
            "another connection. Any other way in still works."
        )
    form.add_error(None, reason)
    response = page(request, "entering/identity", election, form=form)
    response.status_code = status
    return response


@never_cache
@require_GET
def sign_in(request: HttpRequest, key: str) -> HttpResponse:
    """Reached by a link: the content security policy stops a form's redirect to another site."""
    from elections.electorate.openid import Attempt, departure

    ways, attempt = _with(key, "sign_in"), Attempt()
    if reason := why_nobody_enters(ways.election):
        return turn_away(request, ways.election, reason)
    response = redirect(departure(ways, attempt, way_back(ways.election)))
    ATTEMPT_COOKIE.put(response, ways.election, ".".join(astuple(attempt)))
    return response


@never_cache
@require_GET
def signed_in(request: HttpRequest, key: str) -> HttpResponse:
    ways = _with(key, "sign_in")
    try:
        response = _admit_account(request, ways)
    except InputError as refusal:
        response = turn_away(request, ways.election, refusal.render(_), 403)
    ATTEMPT_COOKIE.drop(response, ways.election)
    return response


@never_cache
@require_POST
def open_poll(request: HttpRequest, key: str) -> HttpResponse:
    election = _with(key, "open_poll").election
    if reason := election.closed_door_reason():
        return turn_away(request, election, reason)
    browser = request.COOKIES.get(BROWSER_COOKIE, "")
    if voter := known_stranger(election, browser):
        return admit(request, voter)
    if not NEW_BROWSERS.allow(f"{key}:{address_of(request)}"):
        reason = _("Many people have just voted from this network. Try again in ten minutes.")
        return turn_away(request, election, reason, 429)
    browser = secrets.token_hex(16)
    try:
        response = admit(request, stranger(election, Voter.Source.BROWSER, browser))
    except InputError as refusal:
        return turn_away(request, election, refusal.render(_))
    response.set_cookie(
        BROWSER_COOKIE,
        browser,
        max_age=timedelta(days=365),
        path=election.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _admit_account(request: HttpRequest, ways: WaysIn) -> HttpResponse:
    from elections.electorate.openid import Attempt, claims_of

    election, held, address = ways.election, ATTEMPT_COOKIE.get(request), address_of(request)
    attempt = Attempt(*held.split(".")) if held else None
    if reason := why_nobody_enters(election):
        return turn_away(request, election, reason)
    if attempt is None or not constant_time_compare(attempt.state, request.GET.get("state", "")):
        reason = _("This sign-in took too long, or began in another browser. Start again.")
        return turn_away(request, election, reason, 403)
    if not (code := request.GET.get("code")):
        return turn_away(request, election, _("You were not signed in. You can try again."), 403)
    if not FAILED_SIGN_INS.allow(address):
        reason = _("Many sign-ins from this network have failed. Try again in ten minutes.")
        return turn_away(request, election, reason, 429)
    claims = claims_of(ways, attempt, code, way_back(election))
    FAILED_SIGN_INS.refund(address)
    return admit(request, signed_in_voter(ways, claims))


def _with(key: str, way: str) -> WaysIn:
    ways = WaysIn.of(announced_election(key))
    if way not in ways.chosen:
        raise Http404
    return ways
