"""Stepping into a vote that has opened. A link asks for the reason, and only a button acts."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from elections.actions import interventions
from elections.actions.locking import require
from elections.forms.interventions import AnnulForm, ExtendForm, ReasonForm, WithdrawForm
from elections.models import Act, Election
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted


@organiser_view()
def pause(request: StaffRequest, election: Election) -> HttpResponse:
    done = _("Voting is paused.")
    return _ask(request, election, Act.PAUSE, ReasonForm, interventions.pause_election, done)


@organiser_view()
def resume(request: StaffRequest, election: Election) -> HttpResponse:
    done = _("Voting has started again.")
    return _ask(request, election, Act.RESUME, ReasonForm, interventions.resume_election, done)


@organiser_view()
def extend(request: StaffRequest, election: Election) -> HttpResponse:
    done = _("The closing time has moved.")
    return _ask(request, election, Act.EXTEND, ExtendForm, interventions.extend_election, done)


@organiser_view()
def annul(request: StaffRequest, election: Election) -> HttpResponse:
    def act(election: Election, sure: bool, **answers: Any) -> None:
        interventions.annul_election(election, **answers)

    return _ask(request, election, Act.ANNUL, AnnulForm, act, _("The vote is annulled."))


@organiser_view()
def withdraw(request: StaffRequest, election: Election) -> HttpResponse:
    def act(election: Election, **answers: Any) -> None:
        interventions.withdraw_option(**answers)

    return _ask(request, election, Act.WITHDRAW, WithdrawForm, act, _("The option is withdrawn."))


def _ask(
    request: StaffRequest,
    election: Election,
    act: Act,
    form_class: type[ReasonForm],
    action: Callable[..., None],
    done: str,
) -> HttpResponse:
    form = form_class(election, posted(request))
    if not form.is_valid():
        require(election, act)
        return page(request, f"manage/interventions/{act.name.lower()}", election, form=form)
    action(election, actor=request.user, **form.cleaned_data)
    messages.success(request, done)
    return to_checklist(election)
