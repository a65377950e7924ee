"""Making a vote, and changing it while it is a draft."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from elections.actions import setting_up
from elections.forms.ballot import BallotForm
from elections.forms.setting_up import DetailsForm, NewVoteForm
from elections.models import Act, Election
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from foundation.access.codes import keyed_hash
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in


@requires(Permission.MANAGE_VOTES)
def create(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    initial = {"timezone": organisation.timezone, "currency": organisation.currency}
    form = NewVoteForm(posted(request), initial=initial)
    if form.is_valid():
        key = form.cleaned_data["key"]
        with refusal_in(form):
            return to_checklist(
                setting_up.create_election(
                    organisation, request.user, key, form.details, form.contest
                )
            )
    return page(request, "manage/details", form=form)


@organiser_view(Act.EDIT)
def details(request: StaffRequest, election: Election) -> HttpResponse:
    form = DetailsForm.changing(election, posted(request))
    if not form.is_valid():
        return page(request, "manage/details", election, form=form)
    setting_up.change_details(election, request.user, form.details, form.contest)
    messages.success(request, _("The details are saved."))
    return to_checklist(election)


@organiser_view(permission=Permission.VIEW_VOTES)
def preview(request: StaffRequest, election: Election) -> HttpResponse:
    """The voter's own page and checks. Nothing is stored."""
    ballot = BallotForm(election, posted(request), partial(keyed_hash, "preview"), None)
    return page(request, "voting/ballot", election, ballot=ballot, is_preview=True)


@organiser_view()
def delete(request: StaffRequest, election: Election) -> HttpResponse:
    if request.method != "POST":
        return page(request, "manage/confirm_delete", election)
    setting_up.delete_election(election, request.user)
    messages.success(request, _("“%(title)s” is deleted.") % {"title": election.title})
    return redirect(election.organisation)
