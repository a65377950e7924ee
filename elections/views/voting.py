"""From code to receipt. Secrets travel in forms and cookies, never in a URL or a session."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from elections import queries
from elections.actions.casting import cast_ballot, note_opened
from elections.formatting import moment
from elections.forms.ballot import BallotForm
from elections.forms.codes import CodeForm
from elections.models import Election, Voter
from elections.passes import PASS_COOKIE, RECEIPT_COOKIE, Pass, forget
from elections.receipts import new_receipt
from elections.views.guards import public_election
from elections.views.pages import page, site_address
from foundation.access.throttle import WRONG_CODES, address_of
from foundation.access.views.forms import posted
from foundation.messages import InputError


@never_cache
@sensitive_post_parameters()
def enter_code(request: HttpRequest) -> HttpResponse:
    """One door for every vote: a code knows which vote it is for."""
    form = CodeForm(posted(request))
    if not form.is_valid():
        return page(request, "voting/enter_code", form=form)
    voter = queries.voter_with(form.cleaned_data["code"])
    if voter is None:
        return _wrong_code(request, form)
    election = voter.election
    if reason := _why_not(voter):
        form.add_error("code", reason)
        return page(request, "voting/enter_code", form=form)
    note_opened(voter)
    response = redirect("elections:ballot", election.key)
    RECEIPT_COOKIE.drop(response, election)
    PASS_COOKIE.put(response, election, Pass(voter, new_receipt()).sign())
    return response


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
    if reason := _why_not(held.voter):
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


def _why_not(voter: Voter) -> str:
    election = voter.election
    if voter.has_voted:
        return _("This code has already been used to vote.")
    if election.takes_ballots:
        return ""
    if not election.is_editable:
        return _("This vote has closed.")
    if election.opens_at is None:
        return _("Your code is right, but the vote has not opened yet. Try again later.")
    when = moment(election.opens_at, election.zone)
    return _("Your code is right, but the vote does not open until %(when)s.") % {"when": when}


def _wrong_code(request: HttpRequest, form: CodeForm) -> HttpResponse:
    form.add_error("code", _("We do not know this code. Check each letter and try again."))
    is_allowed = WRONG_CODES.allow(address_of(request))
    if not is_allowed:
        form.add_error("code", _("Many wrong codes have come from here. A right one still works."))
    response = page(request, "voting/enter_code", form=form)
    response.status_code = 422 if is_allowed else 429
    return response
