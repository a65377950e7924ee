"""Turning paper on, printing it, and declaring it complete."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from elections.actions.paper_completion import complete_paper, require_closed_to_voters
from elections.actions.paper_desk import set_paper
from elections.forms.paper import CompleteForm
from elections.models import Election
from elections.paper.layout import Layout
from elections.paper.numbers import is_complete, summary
from elections.paper.room import piles, require_paper
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from elections.views.paper.guards import go_to, paper_view, sheet_at
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted


@organiser_view()
@require_POST
def switch(request: StaffRequest, election: Election) -> HttpResponse:
    is_on = request.POST.get("paper") == "on"
    set_paper(election, request.user, is_on)
    messages.success(request, _("Paper voting is on.") if is_on else _("Paper voting is off."))
    return to_checklist(election)


@paper_view(check=require_paper)
def sheets(request: StaffRequest, layout: Layout) -> HttpResponse:
    if len(layout.sheets) == 1:
        return go_to("paper_sheet", layout.election, 0)
    return page(request, "paper/sheets", layout.election, layout=layout)


@paper_view(check=require_paper)
def sheet(request: StaffRequest, layout: Layout, place: int) -> HttpResponse:
    found = sheet_at(layout, place)
    return page(request, "paper/sheet", layout.election, layout=layout, sheet=found)


@paper_view(Permission.MANAGE_VOTES, check=require_paper)
def complete(request: StaffRequest, layout: Layout) -> HttpResponse:
    election = layout.election
    if is_complete(election):
        return to_checklist(election)
    require_closed_to_voters(election)
    numbers = summary(election)
    form = CompleteForm(numbers, posted(request))
    if not form.is_valid():
        return page(
            request, "paper/complete", election, form=form, paper=numbers, piles=piles(layout)[:-1]
        )
    complete_paper(election, request.user, form.seen, form.cleaned_data.get("reason", ""))
    messages.success(request, _("The papers are in the ballot box, and the count has started."))
    return to_checklist(election)
