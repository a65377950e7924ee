"""Where readings come from: files and sensors."""

from datetime import UTC, datetime
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from comfort.actions import tokens, uploads
from comfort.forms.buildings import TokenForm
from comfort.forms.uploads import AnswersForm, UploadForm, worded
from comfort.models import Building, Upload
from comfort.views.guards import manager_view, page_of
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.links import absolute


@manager_view
def readings(request: StaffRequest, building: Building) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        return redirect(page_of(building, "upload", uploads.receive(building, file.name, file).pk))
    listed = building.uploads.select_related("job").defer("question", "preview")
    page = Paginator(listed, 20).get_page(request.GET.get("page"))
    context = {"building": building, "form": form, "page": page}
    return render(request, "comfort/buildings/readings.html", context, status=status_of(form))


@manager_view
def upload(request: StaffRequest, building: Building, number: int) -> HttpResponse:
    found = get_object_or_404(building.uploads, pk=number)
    # Answers to questions that have since changed must not be taken for answers to the new ones.
    is_current = found.stage == Upload.Stage.ASKING and request.POST.get("asked") == str(
        found.job_id
    )
    if request.method == "POST" and not is_current:
        return redirect(request.path)
    form = AnswersForm(posted(request), found)
    if form.is_valid():
        uploads.check_again(found, form.answers)
        return redirect(request.path)
    context = {
        "building": building,
        "upload": found,
        "job": found.job,
        "form": form,
        **_preview(found.preview),
    }
    return render(request, "comfort/buildings/upload.html", context, status=status_of(form))


def _preview(kept: dict[str, Any]) -> dict[str, Any]:
    zones = [
        zone
        | {end: datetime.fromtimestamp(zone[end], UTC) for end in ("first", "last")}
        | {"gap": round(zone["gap"] / 60)}
        for zone in kept.get("zones", [])
    ]
    count, known, differ = (sum(zone[n] for zone in zones) for n in ("count", "known", "differ"))
    notes = [worded(note) for note in kept.get("notes", [])]
    return {"zones": zones, "new": count - known, "known": known, "differ": differ, "notes": notes}


@manager_view
@require_POST
def store(request: StaffRequest, building: Building, number: int) -> HttpResponse:
    uploads.start_storing(get_object_or_404(building.uploads, pk=number), request.user)
    return redirect(page_of(building, "upload", number))


@manager_view
@require_POST
def check_again(request: StaffRequest, building: Building, number: int) -> HttpResponse:
    uploads.check_again(get_object_or_404(building.uploads, pk=number), None)
    return redirect(page_of(building, "upload", number))


@manager_view
@require_POST
def withdraw(request: StaffRequest, building: Building, number: int) -> HttpResponse:
    for found in building.uploads.filter(pk=number):
        uploads.withdraw(found, request.user)
    return redirect(page_of(building, "readings"))


@manager_view
def sensors(request: StaffRequest, building: Building) -> HttpResponse:
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with refusal_in(form, "name"):
            name, may = form.cleaned_data["name"], form.cleaned_data["may"]
            secret = tokens.make(
                building, request.user, name, may_post="post" in may, may_read="read" in may
            )
            form = TokenForm()
    context = {"building": building, "form": form, "secret": secret}
    for name in ("api_readings", "api_schedule"):
        context[name] = absolute(reverse(f"comfort:{name}", args=[building.key]))
    return render(request, "comfort/buildings/sensors.html", context, status=status_of(form))


@manager_view
@require_POST
def revoke(request: StaffRequest, building: Building, number: int) -> HttpResponse:
    for token in building.tokens.filter(pk=number):
        tokens.revoke(token, request.user)
        messages.success(request, _("That token no longer works."))
    return redirect(page_of(building, "sensors"))
