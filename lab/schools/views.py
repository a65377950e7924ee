from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from elections.views.guards import to_checklist
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in, status_of
from lab.models import Case
from lab.schools.actions import draft_vote
from lab.schools.forms import LinksVoteForm
from lab.schools.links import new_links
from lab.views.guards import case_view


@case_view
def vote(request: StaffRequest, case: Case) -> HttpResponse:
    if Permission.MANAGE_VOTES not in request.membership.permissions:
        raise PermissionDenied
    run = case.run
    if run.model_name != "schools" or not (links := new_links(case.detail)):
        raise Http404
    form = LinksVoteForm(links, posted(request), initial={"currency": run.organisation.currency})
    if form.is_valid():
        given = {name: form.cleaned_data[name] for name in ("key", "title", "budget", "currency")}
        with refusal_in(form):
            election = draft_vote(run, request.user, **given, options=form.options)
            messages.success(request, _("The links are now the options of this draft."))
            return to_checklist(election)
    context = {"form": form, "organisation": run.organisation, "back_url": case.get_absolute_url()}
    return render(request, "lab/schools/vote.html", context, status=status_of(form))
