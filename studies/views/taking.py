"""A participant's pages. There is one address for them all, so Back cannot reopen an old one."""

import secrets
from collections.abc import Callable
from functools import wraps
from math import ceil
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from foundation.links import absolute
from studies import passes, visits
from studies.actions import answering, ending, grouping
from studies.actions.answering import Outcome, Repeat, TooEarly
from studies.models import Mode, Participant, Study
from studies.steps import Again, Done
from studies.steps.external import External
from studies.visits import Visit

type View = Callable[..., HttpResponseBase]

_NOT_SAVED = {
    Outcome.ANSWERED_BEFORE: _(
        "You had already answered that page, perhaps in another tab. We kept your first "
        "answers. The ones that you sent just now were not saved."
    ),
    Outcome.TOO_LATE: _("The time for that page had run out, so what you sent was not saved."),
    Outcome.NOT_THIS_PAGE: _("That page was out of date, so what you sent was not saved."),
}


def participant_view(view: View) -> View:
    """Call `view(request, participant)` for the holder of the study's cookie."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
        if participant := passes.holder_with_study(request, key):
            return view(request, participant, **kwargs)
        study = get_object_or_404(Study.objects.select_related("organisation"), key=key)
        context = {"study": study, "organisation": study.organisation}
        return render(request, "studies/taking/unknown.html", context, status=403)

    return guarded


@require_http_methods(["GET", "POST"])
@participant_view
def page(request: HttpRequest, participant: Participant) -> HttpResponseBase:
    if _is_shut_out(participant):
        return render(request, "studies/taking/end.html", _about(participant))
    if request.method == "POST":
        return _submit(request, participant)
    ending.notice(participant)
    while participant.may_go_on:  # Each turn shows a page, finishes one, or ends the study.
        visit = visits.current_visit(participant, request)
        if visit is None:
            answering.move_on(participant)
        elif not answering.run_out(visit):
            diverted = visit.page.step.divert(visit)
            if not isinstance(diverted, Done):
                return diverted or _show(request, visit)
            answering.finish(visit, diverted)
    return render(request, "studies/taking/end.html", _about(participant))


@require_POST
@participant_view
def draft(request: HttpRequest, participant: Participant) -> HttpResponse:
    if participant.may_go_on and not _is_shut_out(participant):
        ending.notice(participant)
        answering.save_draft(participant, request.POST)
    return HttpResponse(status=204)


@require_POST
@participant_view
def step_out(request: HttpRequest, participant: Participant) -> HttpResponse:
    grouping.step_out(participant)
    return HttpResponse(status=204)


@require_GET
@participant_view
def back(request: HttpRequest, participant: Participant, signature: str) -> HttpResponse:
    """From another survey tool. It finishes only the step that the person is on."""
    visit = None if _is_shut_out(participant) else visits.current_visit(participant, request)
    if visit and isinstance(step := visit.page.step, External):
        if constant_time_compare(signature, step.signature(visit)):
            ending.notice(participant)
            if not answering.run_out(visit):
                answering.finish(visit, step.outcome(visit, returned=True))
        else:
            messages.warning(request, _("That link does not belong to this part of the study."))
    return _onwards(participant)


@require_http_methods(["GET", "POST"])
@participant_view
def withdraw(request: HttpRequest, participant: Participant) -> HttpResponse:
    if participant.status in (Participant.Status.WITHDRAWN, Participant.Status.DECLINED):
        return _onwards(participant)
    if request.method == "GET":
        return render(request, "studies/taking/withdraw.html", _about(participant))
    if request.POST.get("_who", participant.key) == participant.key:
        ending.withdraw(participant)
    else:
        messages.warning(request, _("That page was out of date, so nothing was deleted."))
    return _onwards(participant)


@require_POST
@participant_view
def leave(request: HttpRequest, participant: Participant) -> HttpResponse:
    response = redirect("studies:start", participant.study.key)
    passes.let_out(response, participant.study)
    return response


@require_http_methods(["GET", "POST"])
@never_cache
def resume(request: HttpRequest, key: str, secret: str) -> HttpResponse:
    """Opening the link changes nothing: mail scanners and chat apps open links too."""
    participant = get_object_or_404(Participant, study__key=key, secret=secret)
    if request.method == "GET":
        return render(request, "studies/taking/resume.html", _about(participant))
    response = _onwards(participant)
    passes.let_in(response, participant)
    return response


def _is_shut_out(participant: Participant) -> bool:
    """A paused study only turns newcomers away. A closed one takes no more answers."""
    is_closed = participant.study.state == Study.State.CLOSED
    return is_closed and participant.mode == Mode.REAL and participant.may_go_on


def _onwards(participant: Participant) -> HttpResponse:
    return redirect("studies:page", participant.study.key)


def _submit(request: HttpRequest, participant: Participant) -> HttpResponse:
    result = answering.submit(participant, request.POST, request)
    if isinstance(result, Repeat):
        if result.again.status == 204:
            return HttpResponse(status=204)
        if result.again.status == 302:
            return _onwards(participant)
        return _show(request, result.visit, result.again)
    if isinstance(result, TooEarly):
        # Any step's answers can be held as they came, so none is lost without JavaScript.
        held = list(answering.answers_in(request.POST).lists())
        early = Again({"held": held, "is_early": True})
        return _show(request, result.visit, early, "studies/taking/early.html" if held else "")
    if result in _NOT_SAVED:
        messages.warning(request, _NOT_SAVED[result])
    return _onwards(participant)


def _about(participant: Participant) -> dict[str, Any]:
    study = participant.study
    return {
        "participant": participant,
        "study": study,
        "organisation": study.organisation,
        "design": participant.version.design,
        "is_preview": participant.mode == Mode.PREVIEW,
        "private_link": absolute(reverse("studies:resume", args=[study.key, participant.secret])),
    }


def _show(
    request: HttpRequest, visit: Visit, again: Again | None = None, template: str = ""
) -> HttpResponse:
    assert visit.participant
    assert visit.record
    answering.note_language(visit.record)
    step = visit.page.step
    keys = [each.key for each in visits.pages_of(visit.participant)]
    left = (visit.deadline - timezone.now()).total_seconds() if visit.deadline else None
    context = _about(visit.participant) | {
        "visit": visit,
        "step": step,
        "percent_done": 100 * keys.index(visit.page.key) // len(keys),
        "seconds_left": None if left is None else max(0, ceil(left)),
        "seconds_to_wait": answering.seconds_to_wait(visit),
        "showing": secrets.token_hex(8),
        "draft": {} if again else dict(QueryDict(visit.record.draft).lists()),
    }
    context |= step.context(visit) | (again.context if again else {})
    status = again.status if again else 200
    response = render(request, template or step.template, context, status=status)
    if left is not None:
        # Takes the page away without JavaScript. With it, the answers have been sent by then.
        wait = max(0, ceil(left + answering.GRACE.total_seconds()))
        response["Refresh"] = f"{wait}; url={request.path}"
    return response
