"""Opening, closing and publishing: a link asks, and only a button acts."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from elections.actions.counting import count_again
from elections.actions.locking import require
from elections.actions.phases import close_election, open_election, publish_election
from elections.actions.secrecy import choose_secrecy
from elections.forms.interventions import ReasonForm
from elections.forms.secrecy import SecrecyForm
from elections.models import Act, Election
from elections.turnout import turnout_of
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted


@organiser_view(Act.EDIT)
def secrecy_choices(request: StaffRequest, election: Election) -> HttpResponse:
    initial = {name: getattr(election, name) for name in SecrecyForm.base_fields}
    form = SecrecyForm(posted(request), initial=initial)
    if not form.is_valid():
        return page(request, "manage/secrecy_choices", election, form=form)
    choose_secrecy(election, request.user, **form.cleaned_data)
    return to_checklist(election)


@organiser_view()
def open_vote(request: StaffRequest, election: Election) -> HttpResponse:
    if request.method != "POST":
        return _confirm(request, election, Act.OPEN, "open")
    open_election(election, request.user)
    messages.success(request, _("The vote is open."))
    return to_checklist(election)


@organiser_view()
def close_vote(request: StaffRequest, election: Election) -> HttpResponse:
    is_early = election.is_running and election.closing_needs_reason
    form = ReasonForm(election, posted(request)) if is_early else None
    if request.method != "POST" or (form is not None and not form.is_valid()):
        return _confirm(request, election, Act.CLOSE, "close", form=form)
    close_election(election, request.user, "" if form is None else form.cleaned_data["reason"])
    messages.success(request, _("The vote is closed."))
    return to_checklist(election)


@organiser_view()
def publish(request: StaffRequest, election: Election) -> HttpResponse:
    if request.method != "POST":
        return _confirm(request, election, Act.PUBLISH, "publish")
    publish_election(election, request.user)
    messages.success(request, _("The result is published."))
    return to_checklist(election)


@organiser_view()
@require_POST
def count(request: StaffRequest, election: Election) -> HttpResponse:
    count_again(election, request.user)
    return to_checklist(election)


def _confirm(
    request: StaffRequest, election: Election, act: Act, name: str, **context: object
) -> HttpResponse:
    require(election, act)
    return page(
        request, f"manage/confirm_{name}", election, turnout=turnout_of(election), **context
    )
