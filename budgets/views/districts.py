"""An organiser uploads outlines, or names districts."""

from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from budgets.actions import districts as actions
from budgets.engine.geography.geojson import read_shapes
from budgets.forms.map import DistrictNamesForm, NamingForm, OutlinesForm
from budgets.maps.tiles import shows_a_map
from budgets.models import Outline, Process
from budgets.views.guards import staff_view
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import refusal_in, refusal_shown
from foundation.files import actions as files


def _label(request: StaffRequest, process: Process) -> str:
    return f"process/{process.pk}/outlines/{request.user.pk}/"


@shows_a_map
@staff_view()
def districts(request: StaffRequest, process: Process) -> HttpResponse:
    is_naming = "names" in request.POST
    is_upload = request.method == "POST" and not is_naming
    upload = OutlinesForm(request.POST, request.FILES) if is_upload else OutlinesForm()
    names = DistrictNamesForm(request.POST if is_naming else None)
    if upload.is_valid():
        stored = files.store(
            process.organisation,
            _label(request, process),
            "districts.geojson",
            lambda file: file.write(upload.cleaned_data["file"]),
            permission=None,
            keep=timedelta(days=1),
        )
        return redirect(process.url("name_districts", stored.pk))
    if names.is_valid():
        with refusal_in(names, "names"):
            actions.add_districts(process, request.user, names.cleaned_data["names"])
            messages.success(request, gettext("The districts are saved."))
            return redirect(process.url("districts"))
    listed = process.districts.annotate(
        has_outline=Exists(Outline.objects.filter(district=OuterRef("pk"))),
        proposal_count=Count("proposals__number"),
    ).order_by("name")
    context = {
        "process": process,
        "districts": listed,
        "has_map": any(district.has_outline for district in listed),
        "upload": upload,
        "names": names,
        "form": names if is_naming else upload,
    }
    return render(request, "budgets/map/districts.html", context)


@staff_view()
def name_districts(request: StaffRequest, process: Process, key: UUID) -> HttpResponse:
    stored = files.find(process.organisation, _label(request, process))
    if stored is None or stored.pk != key:
        messages.info(request, gettext("That upload is finished. These are the districts now."))
        return redirect(process.url("districts"))
    shapes = read_shapes(stored.path.read_bytes())
    form = NamingForm(process, shapes, request.POST or None)
    if form.is_valid():
        areas = shapes.areas(form.cleaned_data["name_property"])
        remove_others = form.cleaned_data.get("remove_others", False)
        with refusal_in(form, "name_property"):
            done = actions.save_outlines(process, request.user, areas, remove_others=remove_others)
            files.discard(process.organisation, stored.label)
            _report(request, done)
            return redirect(process.url("districts"))
    context = {"process": process, "form": form, "skipped": shapes.skipped}
    return render(request, "budgets/map/naming.html", context)


def _report(request: StaffRequest, done: actions.Outlined) -> None:
    messages.success(request, gettext("The outlines are saved. Check them on the map below."))
    if done.moved:
        moved = ngettext(
            "%(count)s proposal moved to the district that its spot is in.",
            "%(count)s proposals moved to the districts that their spots are in.",
            done.moved,
        )
        messages.info(request, moved % {"count": done.moved})
    if done.kept:
        kept = gettext("Still in use, and so kept without an outline: %(names)s.")
        messages.warning(request, kept % {"names": ", ".join(done.kept)})


@staff_view()
@require_POST
def remove(request: StaffRequest, process: Process, pk: int) -> HttpResponse:
    if district := process.districts.filter(pk=pk).first():
        with refusal_shown(request):
            actions.remove_district(process, request.user, district)
            messages.success(request, gettext("%(name)s is removed.") % {"name": district.name})
    return redirect(process.url("districts"))
