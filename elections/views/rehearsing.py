"""Making a rehearsal and throwing it away. Both addresses name the real vote."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from elections.actions import rehearsing
from elections.models import Election
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from foundation.access.guards import StaffRequest


@organiser_view()
@require_POST
def rehearse(request: StaffRequest, election: Election) -> HttpResponse:
    return to_checklist(rehearsing.rehearse(election, request.user))


@organiser_view()
def throw_away(request: StaffRequest, election: Election) -> HttpResponse:
    if request.method != "POST":
        return page(request, "manage/confirm_throw_away", election)
    rehearsing.throw_away_rehearsal(election, request.user)
    messages.success(request, _("The rehearsal is thrown away."))
    return to_checklist(election)
