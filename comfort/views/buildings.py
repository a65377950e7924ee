"""Setting up a building, its zones and their posters."""

from io import BytesIO

from django.contrib import messages
from django.db.models import Count
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from comfort import queries
from comfort.actions import buildings as actions
from comfort.forms.buildings import BuildingForm, DeleteForm, NewZonesForm, ZoneForm
from comfort.models import Building, Reading, Zone
from comfort.views.guards import manager_view, page_of
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.confirming import confirmation
from foundation.access.views.forms import form_page, posted, refusal_in, status_of
from foundation.downloads import written_file
from foundation.languages.views import translating
from foundation.messages import InputError


@requires(Permission.MANAGE_BUILDINGS)
def listing(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    buildings = organisation.buildings.annotate(zone_count=Count("zones")).order_by("name")
    return render(request, "comfort/buildings/list.html", {"buildings": buildings})


@requires(Permission.MANAGE_BUILDINGS)
def create(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = BuildingForm(posted(request), Building(timezone=organisation.timezone))
    if form.is_valid():
        building = actions.add_building(organisation, request.user, **form.cleaned_data)
        return redirect(page_of(building, "zones"))
    back = reverse("comfort:buildings", args=[organisation.slug])
    return form_page(
        request,
        form,
        title=_("Add a building"),
        button=_("Continue"),
        back_url=back,
        back_text=_("All buildings"),
    )


@manager_view
def overview(request: StaffRequest, building: Building) -> HttpResponse:
    context = {
        "building": building,
        "days": [WEEKDAYS[day] for day in building.open_days],
        "zone_count": building.zones.count(),
        "has_readings": Reading.objects.filter(zone__building=building).exists(),
    }
    return render(request, "comfort/buildings/overview.html", context)


@manager_view
def edit(request: StaffRequest, building: Building) -> HttpResponse:
    form = BuildingForm(posted(request), building)
    if form.is_valid():
        if form.has_changed():
            actions.change_building(building, request.user, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(page_of(building))
    return form_page(
        request,
        form,
        title=_("Change the building"),
        button=_("Save"),
        about=building.name,
        back_url=page_of(building),
    )


@manager_view
def delete(request: StaffRequest, building: Building) -> HttpResponse:
    form = DeleteForm(posted(request), building.name)
    if form.is_valid():
        actions.start_deleting(building, request.user)
        messages.success(request, _("The building is being deleted. It will soon leave this list."))
        return redirect("comfort:buildings", building.organisation.slug)
    return _confirm(request, building, form, page_of(building))


@manager_view
def zones(request: StaffRequest, building: Building) -> HttpResponse:
    form = NewZonesForm(posted(request), Zone(building=building))
    if form.is_valid():
        with refusal_in(form, "name"):
            fields = dict(form.cleaned_data)
            actions.add_zones(building, request.user, fields.pop("name"), **fields)
            messages.success(request, _("Added. Next, print the posters."))
            return redirect(page_of(building, "zones"))
    context = {
        "building": building,
        "form": form,
        "zones": queries.zones_with_last_reading(building),
    }
    return render(request, "comfort/buildings/zones.html", context, status=status_of(form))


@manager_view
def edit_zone(request: StaffRequest, building: Building, zone: str) -> HttpResponse:
    found = get_object_or_404(building.zones, key=zone)
    form = ZoneForm(posted(request), found)
    if form.is_valid():
        with refusal_in(form, "name"):
            actions.change_zone(found, request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(page_of(building, "zones"))
    context = {"building": building, "zone": found, "form": form}
    return render(request, "comfort/buildings/zone.html", context, status=status_of(form))


@manager_view
def delete_zone(request: StaffRequest, building: Building, zone: str) -> HttpResponse:
    found = get_object_or_404(building.zones, key=zone)
    form = DeleteForm(posted(request), found.name)
    if form.is_valid():
        actions.delete_zone(found, request.user)
        messages.success(request, _("The zone has been deleted. Take down its poster."))
        return redirect(page_of(building, "zones"))
    return _confirm(request, building, form, page_of(building, "zones"))


def _confirm(
    request: StaffRequest, building: Building, form: DeleteForm, back_url: str
) -> HttpResponse:
    title = _("Delete “%(name)s”?") % {"name": form.expected}
    lead = _("Its readings and feedback go too, and its posters stop working. This is final.")
    return confirmation(request, title, lead, about=building.name, back_url=back_url, form=form)


@manager_view
def posters(request: StaffRequest, building: Building) -> FileResponse:
    from comfort.posters import write_posters

    chosen = [z for z in building.zones.all() if request.GET.get("zone", z.key) == z.key]
    if not chosen:
        raise InputError(gettext_noop("Add a zone first. Each zone has a poster of its own."))
    write_posters(output := BytesIO(), building, chosen)
    return written_file("posters.pdf", output)


@manager_view
def languages(request: StaffRequest, building: Building) -> HttpResponse:
    def rows() -> list[Building]:
        if request.method == "POST":
            building.refresh_from_db(from_queryset=Building.objects.select_for_update(no_key=True))
        return [building]

    around = {"frame": "comfort/staff_base.html", "building": building}
    return translating(request, building, rows, around)
