"""From ballot to receipt. Secrets travel in forms and cookies, never in a URL or a session."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from elections.actions.casting import NOTHING_TO_REPLACE, cast_ballot, own_ballot
from elections.demographics import answers_in
from elections.forms.ballot import BallotForm
from elections.forms.codes import CodeForm
from elections.models import Election
from elections.passes import PASS_COOKIE, RECEIPT_COOKIE, Pass, forget
from elections.views import busy_pages
from elections.views.entering import why_not
from elections.views.guards import public_election
from elections.views.pages import page, site_address
from foundation.access.views.forms import posted
from foundation.downloads import saved_as
from foundation.messages import InputError
from foundation.pages.stencils import is_plain_visit


@never_cache
@sensitive_post_parameters()
def ballot(request: HttpRequest, key: str) -> HttpResponse:
    election, data = public_election(key), posted(request)
    held = Pass.read(election, PASS_COOKIE.get(request) if data is None else data.get("pass", ""))
    if held is None:
        return page(request, "voting/enter_code", election, form=CodeForm(), is_expired=True)
    form = BallotForm(election, data, held.draw, held.voter.district)
    if form.is_ready:
        return _cast(request, election, held, form)
    # Before showing any tick: Back at a shared computer must not bring up a finished ballot.
    if reason := _why_not(election, held):
        return _not_cast(request, election, reason)
    if is_plain_visit(request):
        return busy_pages.unmarked_ballot(request, election, held, form)
    return _show(request, election, held, form, 422 if form.errors else 200)


@never_cache
def receipt(request: HttpRequest, key: str) -> HttpResponse:
    election = public_election(key)
    number, _space, news = RECEIPT_COOKIE.get(request).partition(" ")
    if number and is_plain_visit(request):
        return busy_pages.receipt(request, election, number, news)
    if not number or "download" not in request.GET:
        return page(request, "voting/receipt", election, receipt=number, news=news)
    lines = [
        election.shown("title"),
        _("Your receipt number: %(receipt)s") % {"receipt": number},
        _("Keep it to yourself: once the result is published, it shows how you voted."),
        _("Check that your ballot is in the box at:"),
        site_address(request, "elections:check", election.key),
    ]
    return saved_as("receipt.txt", "\n".join(lines) + "\n", "text/plain; charset=utf-8")


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    rotate_token(request)  # So that no form in the browser's history can be sent again.
    return forget(redirect("elections:left", key), public_election(key))


def left(request: HttpRequest, key: str) -> HttpResponse:
    return page(request, "voting/left", public_election(key))


def _cast(request: HttpRequest, election: Election, held: Pass, form: BallotForm) -> HttpResponse:
    about = answers_in(request.POST)
    try:
        is_new = cast_ballot(held.voter, held.receipt, form.marks, held.replaces, about)
    except InputError as refusal:
        election.refresh_from_db()
        held.voter.refresh_from_db()
        if election.is_paused and not _why_not(election, held):
            return _show(request, election, held, form, 409)
        return _not_cast(request, election, refusal.render(_))
    # A redirect, so that the browser's history keeps no form with ticks in it.
    response = HttpResponseRedirect(election.url("receipt"))
    PASS_COOKIE.drop(response, election)
    news = "again" if not is_new else "replaced" if held.replaces else "new"
    RECEIPT_COOKIE.put(response, election, f"{held.receipt} {news}")
    return response


def _why_not(election: Election, held: Pass) -> str:
    """Empty if this pass's ballot may be shown. In a pause it may, so that its ticks are kept."""
    if not (election.takes_ballots or election.is_paused):
        return election.closed_door_reason()
    if held.replaces:
        return "" if own_ballot(held.voter, held.replaces).exists() else _(NOTHING_TO_REPLACE)
    return why_not(held.voter) if held.voter.has_voted else ""


def _show(
    request: HttpRequest, election: Election, held: Pass, form: BallotForm, status: int
) -> HttpResponse:
    response = page(request, "voting/ballot", election, ballot=form, held=held)
    response.status_code = status
    return response


def _not_cast(request: HttpRequest, election: Election, reason: str) -> HttpResponse:
    response = page(request, "voting/refused", election, reason=reason)
    response.status_code = 409
    return response
