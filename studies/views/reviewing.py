"""The protocol and previews, for the team and for an ethics board with a link."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from foundation.access.guards import StaffRequest
from foundation.access.views.forms import refusal_shown
from foundation.links import absolute
from studies import passes
from studies.actions import designing
from studies.actions.previewing import start_preview
from studies.models import Study, Version
from studies.protocol import protocol_of
from studies.views.guards import team_view


def _version(request: HttpRequest, study: Study) -> Version | None:
    number = request.GET.get("version", "")
    if number and (not number.isdecimal() or len(number) > 6):
        raise Http404
    return get_object_or_404(study.versions, number=number) if number else None


def _protocol(request: HttpRequest, study: Study) -> dict[str, Any]:
    version, live = _version(request, study), study.live_version()
    design = version.design if version else designing.draft_of(study)
    problems = [] if version else designing.problems_of(study, design)
    return {
        "study": study,
        "organisation": study.organisation,
        "design": design,
        "version": version or (live if designing.is_same(live, design) else None),
        "numbers": study.versions.filter(number__isnull=False).values_list("number", flat=True),
        "problems": [problem.render(gettext) for problem in problems],
        "protocol": None if problems else protocol_of(study, design),
    }


def _preview(request: HttpRequest, study: Study) -> HttpResponse:
    participant = start_preview(study, _version(request, study), request.POST.get("arm", ""))
    response = redirect("studies:page", study.key)
    passes.let_in(response, participant)
    return response


@team_view
def protocol(request: StaffRequest, study: Study) -> HttpResponse:
    context = _protocol(request, study)
    if study.board_secret:
        context["link"] = absolute(reverse("studies:board", args=[study.key, study.board_secret]))
    return render(request, "studies/designer/protocol.html", context)


@team_view
@require_POST
def preview(request: StaffRequest, study: Study) -> HttpResponse:
    return _preview(request, study)


@team_view
@require_POST
def board_link(request: StaffRequest, study: Study) -> HttpResponse:
    designing.set_board_link(study, request.user, is_on=request.POST.get("do") == "make")
    return redirect("studies:protocol", study.organisation.slug, study.key)


@never_cache
def board(request: HttpRequest, key: str, secret: str) -> HttpResponse:
    study = get_object_or_404(Study, key=key)
    if not study.board_secret or not constant_time_compare(secret, study.board_secret):
        raise Http404
    if request.method == "POST":
        with refusal_shown(request):
            return _preview(request, study)
    return render(request, "studies/designer/board.html", _protocol(request, study))
