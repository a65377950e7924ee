"""From ballot to receipt. Secrets travel in forms and cookies, never in a URL or a session."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from elections.actions.casting import cast_ballot
from elections.forms.ballot import BallotForm
from elections.forms.codes import CodeForm
from elections.models import Election
from elections.passes import PASS_COOKIE, RECEIPT_COOKIE, Pass, forget
from elections.views.entering import why_not
from elections.views.guards import public_election
from elections.views.pages import page, site_address
from foundation.access.views.forms import posted
from foundation.messages import InputError


@never_cache
@sensitive_post_parameters()
def ballot(request: HttpRequest, key: str) -> HttpResponse:
    election, data = public_election(key), posted(request)
    held = Pass.read(election, PASS_COOKIE.get(request) if data is None else data.get("pass", ""))
    if held is None:
        return page(request, "voting/enter_code", election, form=CodeForm(), is_expired=True)
    form = BallotForm(election, data, held.draw)
    if form.is_ready:
        return _cast(request, election, held, form)
    # Before showing any tick: Back at a shared computer must not bring up a finished ballot.
    if reason := why_not(held.voter):
        return _not_cast(request, election, reason)
    response = page(request, "voting/ballot", election, ballot=form, held=held)
    response.status_code = 422 if form.errors else 200
    return response


@never_cache
def receipt(request: HttpRequest, key: str) -> HttpResponse:
    election = public_election(key)
    number, _space, is_repeat = RECEIPT_COOKIE.get(request).partition(" ")
    if not number or "download" not in request.GET:
        return page(request, "voting/receipt", election, receipt=number, is_repeat=is_repeat)
    lines = [
        election.title,
        _("Your receipt number: %(receipt)s") % {"receipt": number},
        _("Keep it to yourself: once the result is published, it shows how you voted."),
        _("Check that your ballot is in the box at:"),
        site_address(request, "elections:check", election.key),
    ]
    headers = {"Content-Disposition": content_disposition_header(True, "receipt.txt")}
    return HttpResponse("\n".join(lines) + "\n", "text/plain; charset=utf-8", headers=headers)


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    rotate_token(request)  # So that no form in the browser's history can be sent again.
    return forget(redirect("elections:left", key), public_election(key))


def left(request: HttpRequest, key: str) -> HttpResponse:
    return page(request, "voting/left", public_election(key))


def _cast(request: HttpRequest, election: Election, held: Pass, form: BallotForm) -> HttpResponse:
    try:
        is_new = cast_ballot(held.voter, held.receipt, form.marks)
    except InputError as refusal:
        return _not_cast(request, election, refusal.render(_))
    # A redirect, so that the browser's history keeps no form with ticks in it.
    response = redirect("elections:receipt", election.key)
    PASS_COOKIE.drop(response, election)
    RECEIPT_COOKIE.put(response, election, held.receipt if is_new else f"{held.receipt} again")
    return response


def _not_cast(request: HttpRequest, election: Election, reason: str) -> HttpResponse:
    response = page(request, "voting/refused", election, reason=reason)
    response.status_code = 409
    return response
