"""What anyone can see without a code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from elections import queries
from elections.forms.codes import CodeForm, ReceiptForm
from elections.models import Act
from elections.models.phases import phases_allowing
from elections.preludes import prelude_of
from elections.views.guards import announced_election, public_election
from elections.views.pages import page, paginate
from foundation.access.models import User
from foundation.access.views.forms import posted


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    elections, running = queries.public_elections(), phases_allowing(Act.CLOSE)
    return page(
        request,
        "home",
        form=CodeForm(),
        has_accounts=User.objects.exists,  # Asked only by a site with nothing to show.
        open_votes=elections.filter(phase__in=running),
        elections=paginate(request, elections.exclude(phase__in=running)),
    )


@never_cache
def vote(request: HttpRequest, key: str) -> HttpResponse:
    election = announced_election(key)
    if election.is_editable:
        return redirect(prelude_of(election).address or "home")
    if election.has_public_totals:
        return redirect("elections:results", key)
    contests = election.contests.prefetch_related("options")
    return page(request, "voting/vote", election, contests=contests, form=CodeForm())


@never_cache
@sensitive_post_parameters()
def check_receipt(request: HttpRequest, key: str) -> HttpResponse:
    election, form = public_election(key), ReceiptForm(posted(request))
    if not form.is_valid():
        return page(request, "voting/check", election, form=form)
    found = queries.is_in_the_box(election, form.cleaned_data["receipt"])
    return page(request, "voting/check", election, form=form, is_checked=True, found=found)


def secrecy(request: HttpRequest) -> HttpResponse:
    return page(request, "voting/secrecy")
