"""Changing a cast ballot, which takes both the voter's way in and their receipt."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions.casting import own_ballot
from elections.forms.codes import ReceiptForm
from elections.models import Voter
from elections.passes import PASS_COOKIE, RECEIPT_COOKIE, Pass
from elections.receipts import new_receipt
from elections.views.guards import public_election
from elections.views.pages import page
from foundation.access.views.forms import posted


def offer(request: HttpRequest, voter: Voter) -> HttpResponse:
    """For someone who came in again after voting. Their pass casts nothing by itself."""
    response = redirect("elections:replace", voter.election.key)
    RECEIPT_COOKIE.drop(response, voter.election)
    PASS_COOKIE.put(response, voter.election, Pass(voter, new_receipt()).sign())
    return response


@never_cache
@sensitive_post_parameters()
def replace(request: HttpRequest, key: str) -> HttpResponse:
    election = public_election(key)
    held = Pass.read(election, PASS_COOKIE.get(request))
    if held is None or not (election.allows_replacing and election.takes_ballots):
        return redirect(election)
    if not held.voter.has_voted or held.voter.on_paper:
        return redirect("elections:ballot", key)
    form = ReceiptForm(posted(request))
    if form.is_valid():
        old = form.cleaned_data["receipt"]
        if own_ballot(held.voter, old).exists():
            response = redirect("elections:ballot", key)
            PASS_COOKIE.put(response, election, Pass(held.voter, new_receipt(), old).sign())
            return response
        form.add_error(
            "receipt",
            _("This is not the receipt for your ballot. Check each digit, and use the newest one."),
        )
    return page(request, "voting/replace", election, form=form)
