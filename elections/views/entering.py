"""From a code to a ballot, and the last step of every other way in."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions.casting import note_opened
from elections.actions.mailing import SAMPLE_CODE
from elections.forms.codes import CodeForm
from elections.models import Election, Voter
from elections.passes import PASS_COOKIE, RECEIPT_COOKIE, Pass
from elections.preludes import prelude_of, why_nobody_enters
from elections.receipts import new_receipt
from elections.roll import voter_with
from elections.views import busy_pages
from elections.views.pages import page
from elections.views.replacing import offer
from foundation.access.codes import hash_code
from foundation.access.throttle import WRONG_CODES, address_of
from foundation.access.views.forms import posted
from foundation.pages.stencils import is_plain_visit


@never_cache
@sensitive_post_parameters()
def enter_code(request: HttpRequest) -> HttpResponse:
    """One door for every vote: a code knows which vote it is for."""
    if is_plain_visit(request):
        return busy_pages.door(request)
    form = CodeForm(posted(request))
    if not form.is_valid():
        return page(request, "voting/enter_code", form=form)
    if hash_code(form.cleaned_data["code"]) == hash_code(SAMPLE_CODE):
        form.add_error("code", _("This code is from a sample email, so it cannot vote."))
        return page(request, "voting/enter_code", form=form)
    voter = voter_with(form.cleaned_data["code"])
    if voter is None:
        return _wrong_code(request, form)
    if reason := why_not(voter, replacing=voter.election.allows_replacing):
        form.add_error("code", reason)
        return page(request, "voting/enter_code", form=form)
    return admit(request, voter)


def admit(request: HttpRequest, voter: Voter) -> HttpResponse:
    """Give someone who has shown who they are a ballot, or what comes first, or say why not."""
    election = voter.election
    if reason := why_not(voter, replacing=voter.election.allows_replacing):
        return turn_away(request, election, reason)
    if election.is_editable:
        prelude = prelude_of(election)
        if prelude.admit is None:  # It has just ended.
            return turn_away(request, election, election.closed_door_reason())
        return prelude.admit(request, voter)
    if voter.has_voted:
        return offer(request, voter)
    note_opened(voter)
    response = HttpResponseRedirect(election.url("ballot"))
    RECEIPT_COOKIE.drop(response, election)
    PASS_COOKIE.put(response, election, Pass(voter, new_receipt()).sign())
    return response


def why_not(voter: Voter, replacing: bool = False) -> str:
    if voter.revoked:
        return _("This code or right to vote has been cancelled. Ask the organisers for help.")
    if voter.on_paper:
        return _("You have already been given a paper ballot, so you cannot vote here too.")
    if voter.has_voted and not replacing:
        return {
            Voter.Source.CODE.value: _("This code has already been used to vote."),
            Voter.Source.BROWSER.value: _("Someone has already voted in this browser."),
        }.get(voter.source, _("Your right to vote has already been used."))
    return why_nobody_enters(voter.election)


def turn_away(
    request: HttpRequest, election: Election, reason: str, status: int = 409
) -> HttpResponse:
    response = page(request, "entering/turned_away", election, reason=reason)
    response.status_code = status
    return response


def _wrong_code(request: HttpRequest, form: CodeForm) -> HttpResponse:
    form.add_error("code", _("We do not know this code. Check each letter and try again."))
    is_allowed = WRONG_CODES.allow(address_of(request))
    if not is_allowed:
        form.add_error("code", _("Many wrong codes have come from here. A right one still works."))
    response = page(request, "voting/enter_code", form=form)
    response.status_code = 422 if is_allowed else 429
    return response
