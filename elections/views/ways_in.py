"""The organiser's choice of ways in."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions.ways_in import choose_ways
from elections.forms.ways_in import WaysInForm
from elections.models import Act, Election, WaysIn
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from foundation import links
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted


@sensitive_post_parameters()
@organiser_view(Act.EDIT, Permission.MANAGE_VOTERS)
def choose(request: StaffRequest, election: Election) -> HttpResponse:
    form = WaysInForm(WaysIn.of(election), posted(request))
    if not form.is_valid():
        return page(request, "voters/ways_in", election, form=form, back=way_back(election))
    choose_ways(election, request.user, **form.cleaned_data)
    messages.success(request, _("The ways in are saved."))
    return to_checklist(election)


def way_back(election: Election) -> str:
    """Where the sign-in service sends a voter."""
    return links.absolute(reverse("elections:signed_in", args=[election.key]))
