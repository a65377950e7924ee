"""Where a deliberation shows on its vote's pages."""

from functools import partial

from django.db.models.signals import pre_delete
from django.http import HttpRequest
from django.template.loader import render_to_string

from deliberation.actions.attaching import discard_file
from deliberation.actions.course import keep_time
from deliberation.actions.joining import end_passes
from deliberation.actions.polls import forget_option
from deliberation.models import Attachment, Deliberation
from deliberation.readiness import unfinished_discussion
from deliberation.views.door import find_prelude
from elections import preludes, readiness, slots
from elections.models import Election, Option
from elections.signals import codes_ending
from foundation.jobs.schedule import every


def register() -> None:
    preludes.FINDERS.append(find_prelude)
    readiness.CHECKS.append(unfinished_discussion)
    slots.draft_steps.register(partial(_on_checklist, "checklist_step"))
    slots.checklist_notes.register(partial(_on_checklist, "checklist_note"))
    slots.home_sections.register(_on_home)
    codes_ending.connect(end_passes)
    pre_delete.connect(forget_option, Option)
    pre_delete.connect(discard_file, Attachment)
    every(1, keep_time)


def _on_checklist(name: str, request: HttpRequest, election: Election) -> str:
    deliberation = Deliberation.objects.filter(election=election).first()
    context = {"election": election, "deliberation": deliberation}
    return render_to_string(f"deliberation/course/{name}.html", context, request)


def _on_home(request: HttpRequest) -> str:
    phases = [Deliberation.Phase.LOBBY, Deliberation.Phase.RUNNING]
    listed = Deliberation.objects.filter(phase__in=phases, election__host_address="")
    listed = listed.select_related("election__organisation")
    return render_to_string("deliberation/course/on_home.html", {"open": listed.order_by("-pk")})
