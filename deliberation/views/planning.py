"""Setting a deliberation up."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from deliberation.actions import attaching, planning
from deliberation.forms.planning import AttachmentForm, SettingsForm, StageForm
from deliberation.models import Deliberation, Stage
from deliberation.views.guards import staff_view
from deliberation.views.pages import course_page
from elections.actions.locking import require
from elections.models import Act, Election
from elections.views.guards import organiser_view
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in
from foundation.languages.models import Translatable
from foundation.languages.views import translating

planner_view = staff_view(Permission.MANAGE_VOTES)


@organiser_view(Act.EDIT)
@require_POST
def attach(request: StaffRequest, election: Election) -> HttpResponse:
    return redirect(planning.attach(election, request.user).staff_url())


@planner_view
def remove(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    election = deliberation.election
    require(election, Act.EDIT)
    if request.method != "POST":
        return course_page(
            request, "remove", deliberation, people=deliberation.participants.count()
        )
    planning.remove(deliberation, request.user)
    messages.success(request, _("The discussion is removed."))
    return redirect("elections:checklist", election.organisation.slug, election.key)


@planner_view
def settings(
    request: StaffRequest, deliberation: Deliberation, form_class: type[SettingsForm]
) -> HttpResponse:
    form = form_class(deliberation, posted(request))
    if form.is_valid():
        with refusal_in(form):
            planning.change_settings(deliberation, request.user, **form.cleaned_data)
            return redirect(deliberation.staff_url())
    return course_page(request, "settings", deliberation, form=form)


@planner_view
@require_POST
def join_link(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    planning.allow_join_link(deliberation, request.user, "allow" in request.POST)
    return redirect(deliberation.staff_url() + "#ways-in")


@planner_view
def add_stage(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    usual = Stage(deliberation=deliberation, kind=Stage.Kind.ROUND, minutes=20)
    form = StageForm(usual, posted(request))
    if form.is_valid():
        with refusal_in(form):
            planning.add_stage(deliberation, request.user, **form.cleaned_data)
            return _to_plan(deliberation)
    return course_page(request, "stage", deliberation, form=form)


@planner_view
def change_stage(request: StaffRequest, deliberation: Deliberation, stage: int) -> HttpResponse:
    step = get_object_or_404(deliberation.stages, pk=stage)
    form = StageForm(planning.unfinished(step), posted(request))
    if form.is_valid():
        with refusal_in(form):
            planning.change_stage(step, request.user, **form.cleaned_data)
            return _to_plan(deliberation)
    return course_page(request, "stage", deliberation, form=form, stage=step)


@planner_view
@require_POST
def move_stage(request: StaffRequest, deliberation: Deliberation, stage: int) -> HttpResponse:
    step, seen = get_object_or_404(deliberation.stages, pk=stage), request.POST.get("position")
    if seen == str(step.position):
        planning.move_earlier(step, request.user, step.position)
    return _to_plan(deliberation)


@planner_view
def remove_stage(request: StaffRequest, deliberation: Deliberation, stage: int) -> HttpResponse:
    step = deliberation.stages.filter(pk=stage).first()
    if request.method != "POST":
        if step is None:
            raise Http404
        return course_page(request, "remove_stage", deliberation, stage=step)
    if step is not None:
        planning.remove_stage(step, request.user)
    return _to_plan(deliberation)


@planner_view
def papers(request: StaffRequest, deliberation: Deliberation, stage: int) -> HttpResponse:
    step = get_object_or_404(deliberation.stages, pk=stage)
    if "remove" in request.POST:
        for attachment in step.attachments.filter(key=request.POST["remove"]):
            attaching.remove_attachment(attachment, request.user)
        return redirect(request.path)
    form = AttachmentForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_in(form):
            attaching.add_attachment(step, request.user, **form.cleaned_data)
            return redirect(request.path)
    return course_page(request, "papers", deliberation, form=form, stage=step)


def _to_plan(deliberation: Deliberation) -> HttpResponse:
    return redirect(deliberation.staff_url() + "#steps")


@planner_view
def languages(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    def rows() -> list[Translatable]:
        deliberation.refresh_from_db(fields=["introduction", "translations"])
        return [deliberation, *deliberation.stages.all()]

    around = {"frame": "deliberation/staff_base.html", "deliberation": deliberation}
    return translating(request, deliberation.election, rows, around)
