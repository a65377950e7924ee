"""What one ballot did. Receipts and choices come in the body of a POST, and no answer is kept."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from elections.forms.codes import ReceiptForm
from explanations.accounts import BallotAccount, other_parts
from explanations.forms import MadeUpBallotForm
from explanations.marking import marking_in
from explanations.queries import Explained
from explanations.views.guards import page, result_view
from foundation.access.throttle import WRONG_CODES, address_of
from foundation.access.views.forms import posted


@never_cache
@sensitive_post_parameters()
@result_view
def by_receipt(request: HttpRequest, explained: Explained) -> HttpResponse:
    if not explained.takes_receipts:
        return redirect(explained.url("made_up_ballot"))
    form = ReceiptForm(posted(request))
    if not form.is_valid():
        return page(request, "receipt", explained, form=form)
    receipt = form.cleaned_data["receipt"]
    marks = explained.marks_of(receipt)
    if marks is not None:
        ballot = BallotAccount(explained, marks.get(str(explained.contest.pk), {}))
        rest = other_parts(explained, marks)
        return page(request, "ballot", explained, ballot=ballot, rest=rest, receipt=receipt)
    if WRONG_CODES.allow(address_of(request)):
        wrong = gettext(
            "No ballot has this receipt. Check each digit, and that it is for this vote."
        )
        form.add_error("receipt", wrong)
        return page(request, "receipt", explained, form=form)
    form.add_error("receipt", gettext("Too many wrong numbers were tried. Wait ten minutes."))
    response = page(request, "receipt", explained, form=form)
    response.status_code = 429
    return response


@never_cache
@sensitive_post_parameters()
@result_view
def made_up(request: HttpRequest, explained: Explained) -> HttpResponse:
    marking = marking_in(explained.contest)
    if explained.election.uploaded and explained.setting.has_points:
        marking = explained.part("marking")
    if marking is None:
        return page(request, "made_up", explained)
    form = MadeUpBallotForm(explained, marking, posted(request))
    if not form.is_valid():
        return page(request, "made_up", explained, form=form)
    ballot = BallotAccount(explained, form.cleaned_data["marks"])
    return page(request, "ballot", explained, ballot=ballot, made_up=form)
