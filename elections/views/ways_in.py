"""The organiser's choice of ways in."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions.ways_in import change_client_secret, choose_ways
from elections.forms.ways_in import ClientSecretForm, WaysInForm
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


@sensitive_post_parameters()
@organiser_view(Act.MAKE_CODES, Permission.MANAGE_VOTERS)
def client_secret(request: StaffRequest, election: Election) -> HttpResponse:
    ways, form = WaysIn.of(election), ClientSecretForm(posted(request))
    if not ways.sign_in:
        raise Http404
    if not form.is_valid():
        return page(request, "voters/client_secret", election, form=form, ways=ways)
    change_client_secret(election, request.user, form.cleaned_data["secret"])
    messages.success(request, _("The client secret is saved."))
    return to_checklist(election)


def way_back(election: Election) -> str:
    """Where the sign-in service sends a voter."""
    return links.absolute(reverse("elections:signed_in", args=[election.key]))
