"""The opening document, finding a ballot in the public record, and the result for other sites."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csp import csp_override
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from elections import tracking
from elections.commitment import contest_document
from elections.engine.record.outcome import verdict_of
from elections.forms.codes import ReceiptForm
from elections.models import Commitment, WaysIn
from elections.outcome import Outcome
from elections.views.guards import public_election
from elections.views.pages import page
from foundation.access.views.forms import posted
from foundation.downloads import saved_as


@require_safe
def opening(request: HttpRequest, key: str) -> HttpResponse:
    commitment = get_object_or_404(Commitment, election=public_election(key))
    return saved_as(f"opening-{key}.json", commitment.text, "application/json")


@never_cache
@sensitive_post_parameters()
def find_ballot(request: HttpRequest, key: str) -> HttpResponse:
    election, form = public_election(key), ReceiptForm(posted(request))
    if election.uploaded or not election.has_public_totals:
        return redirect(election)
    if not form.is_valid():
        return page(request, "record/find", election, form=form)
    parts = tracking.find_in_records(election, form.cleaned_data["receipt"])
    return page(request, "record/find", election, form=form, is_checked=True, parts=parts)


@require_safe
@xframe_options_exempt
@csp_override({name: v for name, v in settings.SECURE_CSP.items() if name != "frame-ancestors"})
def embed(request: HttpRequest, key: str, contest: int) -> HttpResponse:
    """The one page that may be framed. Rendered without the request, it is alike for everyone."""
    election = public_election(key)
    found = get_object_or_404(election.contests, pk=contest)
    outcome = Outcome.of(found) if election.has_public_totals else None
    if outcome is None and not election.is_annulled:
        raise Http404
    context = {
        "election": election,
        "contest": found,
        "outcome": outcome,
        "verdict": outcome and verdict_of(contest_document(found), outcome.result.votes),
        "is_open_poll": WaysIn.of(election).open_poll,
    }
    return HttpResponse(render_to_string("elections/record/embed.html", context))
