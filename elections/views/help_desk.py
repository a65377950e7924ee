"""The help desk. Everything is sent by POST, so that no name or code is in an address."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from elections.actions import help_desk
from elections.actions.codes import new_batch_secret
from elections.actions.mailing import door, send_new_link
from elections.forms.voters import HelpForm, LookUpForm
from elections.models import Election
from elections.views.guards import organiser_view
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted
from foundation.mail import MailError
from foundation.messages import InputError


@sensitive_post_parameters()
@organiser_view(permission=Permission.HELP_VOTERS)
def desk(request: StaffRequest, election: Election) -> HttpResponse:
    if "voter" in request.POST:
        try:
            return _help(request, election)
        except InputError as refusal:
            messages.error(request, refusal.render(_))
            return redirect(request.path)
    form = LookUpForm(posted(request))
    if not form.is_valid():
        return page(request, "voters/help_desk", election, form=form)
    found = help_desk.look_up(election, request.user, form.cleaned_data["typed"])
    return page(
        request,
        "voters/help_desk",
        election,
        form=LookUpForm(),
        has_looked=True,
        found=found[: help_desk.MAX_SHOWN],
        has_more=len(found) > help_desk.MAX_SHOWN,
        secret=new_batch_secret(),
    )


def _help(request: StaffRequest, election: Election) -> HttpResponse:
    form = HelpForm(request.POST)
    if not form.is_valid():
        return redirect(request.path)
    voter = get_object_or_404(election.voters, pk=form.cleaned_data.pop("voter"))
    if "revoke" in request.POST:
        help_desk.revoke(voter, request.user)
        messages.success(request, _("That voter cannot vote now, unless you give them a new code."))
        return redirect(request.path)
    code, is_new = help_desk.reissue(voter, request.user, **form.cleaned_data)
    voter.refresh_from_db()
    if is_new and voter.link_hash:
        try:
            send_new_link(voter)
            messages.success(request, _("We have also emailed them a new link."))
        except MailError as error:
            text = _("The code works, but we could not email a new link. %(cause)s")
            messages.warning(request, text % {"cause": error.render(_)})
    return page(request, "voters/new_code", election, voter=voter, code=code, door=door())
