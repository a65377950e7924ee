"""The poll worker's desk: find a voter, strike them off, hand over a paper."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from elections.actions.paper_desk import hands_out_paper, strike_off, undo_strike_off, why_no_paper
from elections.forms.paper import FindForm, UndoForm, sign_voter, signed_voter
from elections.models import Voter
from elections.paper.layout import Layout
from elections.roll import find_voters
from elections.views.pages import page
from elections.views.paper.guards import go_to, paper_view
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in
from foundation.messages import InputError

MOST_SHOWN = 20


@dataclass(frozen=True)
class Found:
    layout: Layout
    voter: Voter

    @property
    def signed(self) -> str:
        return sign_voter(self.layout.election, self.voter)

    @property
    def refusal(self) -> str:
        reason = why_no_paper(self.voter, self.layout)
        return reason.render(_) if reason else ""

    @property
    def paper(self) -> str:
        if not self.layout.has_districts:
            return _("One ballot paper")
        if not self.layout.at_home:
            return _("One paper, for the district that they choose")
        if district := self.layout.home_of(self.voter.district):
            return _("One paper for %(district)s") % {"district": district}
        return _("One paper marked “No district”")


@paper_view()
def desk(request: StaffRequest, layout: Layout) -> HttpResponse:
    form = FindForm(posted(request))
    if not form.is_valid():
        return _desk(request, layout, form=form)
    voters = list(find_voters(layout.election, form.cleaned_data["who"])[: MOST_SHOWN + 1])
    found = [Found(layout, voter) for voter in voters[:MOST_SHOWN]]
    if found:
        del form.fields["who"].widget.attrs["autofocus"]  # A phone's keys would hide the answer.
    return _desk(request, layout, form=form, found=found, has_more=len(voters) > MOST_SHOWN)


@paper_view()
@require_POST
def strike(request: StaffRequest, layout: Layout) -> HttpResponse:
    try:
        voter = signed_voter(layout.election, request.POST.get("voter", ""))
        strike_off(layout, voter)
    except InputError as refusal:
        response = _desk(request, layout, form=FindForm(), refusal=refusal.render(_))
        response.status_code = 409
        return response
    return _desk(request, layout, form=FindForm(), struck=Found(layout, voter))


@paper_view(Permission.MANAGE_VOTES)
@require_POST
def undo(request: StaffRequest, layout: Layout) -> HttpResponse:
    voter = signed_voter(layout.election, request.POST.get("voter", ""))
    form = UndoForm(request.POST if "reason" in request.POST else None)
    if form.is_valid():
        with refusal_in(form):
            undo_strike_off(layout, voter, request.user, form.cleaned_data["reason"])
            messages.success(request, _("The strike-off is undone."))
            is_running = layout.election.is_running
            return go_to("paper_desk" if is_running else "checklist", layout.election)
    return page(request, "paper/undo", layout.election, form=form, one=Found(layout, voter))


def _desk(request: StaffRequest, layout: Layout, **context: Any) -> HttpResponse:
    is_open = hands_out_paper(layout.election)
    return page(request, "paper/desk", layout.election, tab="desk", is_open=is_open, **context)
