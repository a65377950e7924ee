"""The overview, and the facilitator's buttons on it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from deliberation import news
from deliberation.actions import course
from deliberation.engine.groupings import GROUPINGS
from deliberation.forms.planning import MoreTimeForm
from deliberation.models import Deliberation, Stage
from deliberation.presence import headcount
from deliberation.readiness import cautions
from deliberation.views.guards import staff_view
from deliberation.views.pages import course_page
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.messages import InputError, _

facilitator_view = staff_view(Permission.MODERATE)


@staff_view(Permission.VIEW_VOTES)
def overview(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    stages = list(deliberation.stages.prefetch_related("attachments"))
    waiting = [stage for stage in stages if stage.state == Stage.State.WAITING]
    current = next((stage for stage in stages if stage.is_current), None)
    is_long = bool(current and (current.minutes or 0) >= 1440)
    is_over = deliberation.phase == Deliberation.Phase.FINISHED
    return course_page(
        request,
        "overview",
        deliberation,
        stages=stages,
        current=current,
        upcoming=waiting[0] if waiting else None,
        movable=[stage for stage in waiting if not stage.is_poll][1:],
        is_long=is_long,
        joined=deliberation.participants.count(),
        present=headcount(deliberation),
        grouping=GROUPINGS[deliberation.grouping],
        cautions=[caution.render(gettext) for caution in cautions(deliberation, waiting)],
        can_plan=Permission.MANAGE_VOTES in request.membership.permissions and not is_over,
        headcount_topic=news.headcount_topic(deliberation.pk),
    )


@facilitator_view
@require_POST
def open_lobby(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    course.open_lobby(deliberation, request.user)
    return redirect(deliberation.staff_url())


@facilitator_view
@require_POST
def start(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    if not deliberation.participants.exists():
        raise InputError(_("Nobody has joined yet, so the discussion cannot start."))
    course.advance(deliberation, request.user, None)
    return redirect(deliberation.staff_url())


@facilitator_view
def advance(request: StaffRequest, deliberation: Deliberation, stage: int) -> HttpResponse:
    ending = get_object_or_404(deliberation.stages, pk=stage)
    if request.method == "POST":
        course.advance(deliberation, request.user, ending)
    elif ending.is_current:
        upcoming = deliberation.stages.filter(state=Stage.State.WAITING).first()
        return course_page(request, "end_stage", deliberation, stage=ending, upcoming=upcoming)
    return redirect(deliberation.staff_url())


@facilitator_view
@require_POST
def extend(request: StaffRequest, deliberation: Deliberation, stage: int) -> HttpResponse:
    step, form = get_object_or_404(deliberation.stages, pk=stage), MoreTimeForm(request.POST)
    if not form.is_valid():
        raise InputError(_("This form is out of date. Reload the page and try again."))
    if not step.is_current:
        raise InputError(_("That step had already ended, so its clock was not changed."))
    step.ends_at = form.cleaned_data["ends_at"]
    course.extend(step, request.user, form.cleaned_data["minutes"])
    return redirect(deliberation.staff_url())


@staff_view(Permission.MANAGE_VOTES)
def finish(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    if request.method != "POST":
        waiting = deliberation.stages.filter(state=Stage.State.WAITING)
        return course_page(request, "finish", deliberation, waiting=waiting)
    course.finish_early(deliberation, request.user)
    return redirect(deliberation.staff_url())
