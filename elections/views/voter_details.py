"""One person on the roll: correct their details, hand them a copy, or erase them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions.correcting import LookAlikeError, correct
from elections.electorate import personal_data
from elections.forms.correcting import CorrectionForm
from elections.models import Election, Voter
from elections.templatetags.elections import manage_url
from elections.views.guards import organiser_view
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted
from foundation.messages import InputError
from foundation.personal_data.views import as_file


@sensitive_post_parameters()
@organiser_view(permission=Permission.MANAGE_VOTERS)
def details(request: StaffRequest, election: Election, number: int) -> HttpResponse:
    voter = get_object_or_404(election.voters, pk=number, source=Voter.Source.ROLL, erased=False)
    to_desk = redirect(manage_url("help_desk", election))
    if "download" in request.POST:
        return as_file(personal_data.export_voter(voter, request.user))
    if "erase" in request.POST:
        personal_data.erase_voter(voter, request.user)
        messages.success(request, _("That person’s data is erased from this vote."))
        return to_desk
    form, asks = CorrectionForm(voter, posted(request)), False
    if form.is_valid():
        issue, is_another = form.cleaned_data["issue"], form.cleaned_data["is_another"]
        try:
            correct(voter, request.user, form.details(), issue, is_another=is_another)
        except InputError as refusal:
            asks = isinstance(refusal, LookAlikeError)
            form.add_error(None, refusal.render(_))
            if asks:
                form.add_error(None, _("If this is right, tick the box below and save again."))
        else:
            text = _("The details are saved. If an address changed, give them a new code.")
            messages.success(request, text)
            return to_desk
    context = {"voter": voter, "asks": asks, "note": personal_data.ERASING_NOTE}
    return page(request, "voters/details", election, form=form, **context)
