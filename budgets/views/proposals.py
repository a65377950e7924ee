"""Reading proposals, supporting them, and what an author can do to their own."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_POST

from budgets import citizens, slots
from budgets.actions import proposing, supporting
from budgets.forms.finding import FindingForm
from budgets.forms.proposing import typed_for
from budgets.maps.tiles import shows_a_map
from budgets.models import Citizen, Picture, Process, Proposal, Standing
from budgets.proposals import listing
from budgets.views.guards import is_staff, public_view
from budgets.views.signing_in import ask_for_link
from foundation.access.codes import keyed_hash
from foundation.access.permissions import Permission
from foundation.access.throttle import address_of
from foundation.access.views.forms import refusal_shown

# Checked with the server on each use, so that what a moderator hides is gone at once.
_always_fresh = cache_control(private=True, no_cache=True)


@_always_fresh
@public_view
def proposals(request: HttpRequest, process: Process) -> HttpResponse:
    form = FindingForm(request.GET, process=process)
    today = keyed_hash("shuffle", f"{timezone.localdate()} {address_of(request)}")[:8]
    seed = request.GET.get("shuffle", today)[:8]
    keys = listing.found(process, form.cleaned_data, seed) if form.is_valid() else []
    page = Paginator(keys, listing.PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "process": process,
        "form": form,
        "page": page,
        "seed": seed,
        "proposals": listing.cards(process, list(page)),
    }
    return render(request, "budgets/proposals/list.html", context)


@_always_fresh
@shows_a_map
@public_view
def proposal(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    citizen = citizens.current(request, process.organisation)
    found = _readable(request, process, number, citizen)
    context = {
        "process": process,
        "proposal": found,
        "citizen": citizen,
        "is_author": _is_author(citizen, found),
        "is_supporter": citizen and found.supports.filter(citizen=citizen).exists(),
        "news": slots.proposal_news.render(request, found),
        "place": slots.proposal_place.render(request, found),
        "foot": slots.proposal_foot.render(request, found),
    }
    return render(request, "budgets/proposals/proposal.html", context)


@_always_fresh
@public_view
def support(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    found = get_object_or_404(process.proposals.public(), number=number)
    citizen = citizens.current(request, process.organisation)
    if citizen is None and "take_back" in request.POST:
        return redirect(citizens.sign_in_url(process.organisation, found.get_absolute_url()))
    if citizen is None and process.may["support"] and found.is_in_the_running:
        return ask_for_link(request, process.organisation, to_support=found)
    if citizen and request.method == "POST":
        is_given = "take_back" not in request.POST
        with refusal_shown(request):
            supporting.set_support(found, citizen, is_given=is_given)
            thanks = gettext("Thank you. Your support is counted.")
            messages.success(
                request, thanks if is_given else gettext("Your support is taken back.")
            )
    return redirect(found)


@require_POST
@public_view
def revise(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    citizen = citizens.current(request, process.organisation)
    if citizen is None:
        return redirect(citizens.sign_in_url(process.organisation, process.url("proposal", number)))
    found = get_object_or_404(process.proposals, number=number, author=citizen)
    return redirect(proposing.start_revision(found, citizen, typed_for(found)))


@_always_fresh
@public_view
def withdraw(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    citizen = citizens.current(request, process.organisation)
    if citizen is None:
        return redirect(citizens.sign_in_url(process.organisation, request.path))
    found = get_object_or_404(process.proposals, number=number, author=citizen)
    if request.method != "POST":
        context = {"process": process, "proposal": found}
        return render(request, "budgets/proposals/withdraw.html", context)
    proposing.withdraw(found, citizen)
    messages.success(request, gettext("Your proposal is withdrawn."))
    return redirect(found)


@_always_fresh
@conditional_page
def picture(request: HttpRequest, key: UUID, size: str) -> HttpResponse:
    rows = Picture.objects.filter(key=key)
    shown = get_object_or_404(rows.select_related("proposal__process__organisation")).proposal
    if not _may_see_pictures(request, shown):
        raise Http404
    data = getattr(get_object_or_404(rows.defer(None).only(size)), size)
    return HttpResponse(bytes(data), content_type="image/jpeg")


def _may_see_pictures(request: HttpRequest, shown: Proposal) -> bool:
    process, is_draft = shown.process, shown.standing == Standing.DRAFT
    if process.is_public and not shown.is_hidden and not is_draft:
        return True
    citizen = citizens.current(request, process.organisation)
    if is_draft:
        drafts = citizens.own_drafts(request, process.organisation, citizen)
        return drafts.filter(proposal=shown).exists()
    needed = Permission.MODERATE if shown.is_hidden else Permission.VIEW_VOTES
    return _is_author(citizen, shown) or is_staff(request, process, needed)


def _readable(
    request: HttpRequest, process: Process, number: int, citizen: Citizen | None
) -> Proposal:
    found = get_object_or_404(process.proposals.select_related("district"), number=number)
    may_see_hidden = found.is_hidden and (
        _is_author(citizen, found) or is_staff(request, process, Permission.MODERATE)
    )
    if found.is_hidden and not may_see_hidden:
        raise Http404
    return found


def _is_author(citizen: Citizen | None, found: Proposal) -> bool:
    return citizen is not None and citizen.pk == found.author_id
