"""The recommendations of all rooms, for staff."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from deliberation.actions import merging
from deliberation.engine.wordings import alike
from deliberation.forms.positions import OntoBallotForm, ProposalForm
from deliberation.models import Deliberation
from deliberation.positions.standings import outcome, shown_recommendations, standings
from deliberation.views.guards import staff_view
from deliberation.views.pages import merging_page
from elections.models import Act
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in, refusal_shown

PER_PAGE = 300


@staff_view(Permission.MODERATE)
def recommendations(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    found = outcome(deliberation)
    page = Paginator(found.adopted + found.not_adopted, PER_PAGE).get_page(request.GET.get("page"))
    groups = alike([standing.recommendation.text for standing in page])
    context = {
        "is_draft": deliberation.election.allows(Act.EDIT),
        "merged": found.merged,
        "page": page,
        "similar": [[page[index] for index in group] for group in groups if len(group) > 1],
        "single": [page[group[0]] for group in groups if len(group) == 1],
    }
    return merging_page(request, "all", deliberation, **context)


@staff_view(Permission.MODERATE)
def merge(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    ticked = [int(pk) for pk in request.GET.getlist("source") if pk.isdecimal() and len(pk) < 10]
    sources = standings(shown_recommendations(deliberation).filter(pk__in=ticked))
    if not sources and request.method != "POST":
        messages.error(request, _("Tick at least one recommendation first."))
        return redirect(deliberation.staff_url("recommendations"))
    sources.sort(key=lambda standing: -standing.agree)
    texts = dict.fromkeys(standing.recommendation.text for standing in sources)
    form = ProposalForm(posted(request), initial={"text": "\n\n".join(texts)})
    if form.is_valid():
        with refusal_in(form):
            proposal = merging.merge(deliberation, request.user, ticked, **form.cleaned_data)
            return _saved(request, deliberation, _("“%(title)s” is saved.") % {"title": proposal})
    return merging_page(request, "merge", deliberation, form=form, sources=sources)


@staff_view(Permission.MODERATE)
def reword(request: StaffRequest, deliberation: Deliberation, proposal: int) -> HttpResponse:
    found = get_object_or_404(deliberation.proposals, pk=proposal)
    form = ProposalForm(posted(request), initial={"title": found.title, "text": found.text})
    if form.is_valid():
        with refusal_in(form):
            merging.reword(found, request.user, **form.cleaned_data)
            return _saved(request, deliberation, _("The wording is saved."))
    sources = standings(shown_recommendations(deliberation).filter(proposal=found))
    context = {"form": form, "sources": sources, "proposal": found}
    return merging_page(request, "merge", deliberation, **context)


@staff_view(Permission.MODERATE)
@require_POST
def undo(request: StaffRequest, deliberation: Deliberation, proposal: int) -> HttpResponse:
    with refusal_shown(request):
        if found := deliberation.proposals.filter(pk=proposal).first():
            merging.undo(found, request.user)
        messages.success(request, _("The merged text is gone. The groups’ own words are kept."))
    return redirect(deliberation.staff_url("recommendations"))


@staff_view(Permission.MANAGE_VOTES)
def onto_ballot(request: StaffRequest, deliberation: Deliberation, proposal: int) -> HttpResponse:
    found = get_object_or_404(deliberation.proposals, pk=proposal)
    form = OntoBallotForm(deliberation.contest, posted(request))
    if form.is_valid():
        as_motion, cost = form.cleaned_data["shape"] == "motion", form.cleaned_data.get("cost")
        with refusal_in(form):
            merging.put_on_ballot(found, request.user, as_motion=as_motion, cost=cost)
            done = _("“%(title)s” is on the ballot.") % {"title": found}
            return _saved(request, deliberation, done)
    context = {"form": form, "proposal": found}
    return merging_page(request, "onto_ballot", deliberation, **context)


def _saved(request: StaffRequest, deliberation: Deliberation, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(deliberation.staff_url("recommendations"))
