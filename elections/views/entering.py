"""From a code to a ballot. Secrets travel in forms and cookies, never in a URL."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions.casting import note_opened
from elections.formatting import moment
from elections.forms.codes import CodeForm
from elections.models import Voter
from elections.passes import PASS_COOKIE, RECEIPT_COOKIE, Pass
from elections.receipts import new_receipt
from elections.roll import voter_with
from elections.views.pages import page
from foundation.access.throttle import WRONG_CODES, address_of
from foundation.access.views.forms import posted


@never_cache
@sensitive_post_parameters()
def enter_code(request: HttpRequest) -> HttpResponse:
    """One door for every vote: a code knows which vote it is for."""
    form = CodeForm(posted(request))
    if not form.is_valid():
        return page(request, "voting/enter_code", form=form)
    voter = voter_with(form.cleaned_data["code"])
    if voter is None:
        return _wrong_code(request, form)
    election = voter.election
    if reason := why_not(voter):
        form.add_error("code", reason)
        return page(request, "voting/enter_code", form=form)
    note_opened(voter)
    response = redirect("elections:ballot", election.key)
    RECEIPT_COOKIE.drop(response, election)
    PASS_COOKIE.put(response, election, Pass(voter, new_receipt()).sign())
    return response


def why_not(voter: Voter) -> str:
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
