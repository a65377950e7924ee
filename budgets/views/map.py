"""The map, its list, and what its script fetches."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from budgets.forms.map import MapFilter
from budgets.forms.place import PlaceForm
from budgets.maps.layers import LAYERS, Rows, layer_for_today
from budgets.maps.places import outlines_of
from budgets.maps.tiles import shows_a_map, tile_server
from budgets.models import Process
from budgets.views.guards import public_view

ROWS_A_PAGE = 50
_PLACED = Q(lat__isnull=False, lon__isnull=False)


def _asked_for(process: Process, form: MapFilter) -> tuple[str, Rows]:
    name = "proposals" if form.chosen("proposal") else form.chosen("show")
    name = name or layer_for_today(process)
    return name, LAYERS[name].matching(process, form.chosen("district"), form.chosen("q"))


def _json(data: dict[str, Any]) -> JsonResponse:
    return JsonResponse(data, json_dumps_params={"separators": (",", ":"), "ensure_ascii": False})


@shows_a_map
@public_view
@require_safe
def page(request: HttpRequest, process: Process) -> HttpResponse:
    form = MapFilter(process, request.GET)
    name, rows = _asked_for(process, form)
    layer = LAYERS[name]
    counts = rows.aggregate(all=Count("pk"), placed=Count("pk", filter=_PLACED))
    columns = rows.values("title", "ref", "status", "price", "area", "street", "lat", "lon")
    pages = Paginator(columns, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "process": process,
        "form": form,
        "layers": LAYERS,
        "shown": name,
        "layer": layer,
        "pages": pages,
        "rows": [row | {"label": layer.statuses.get(row["status"], "")} for row in pages],
        "link_start": layer.link_start(process),
        "total": counts["all"],
        "unplaced": counts["all"] - counts["placed"],
        "has_map": counts["placed"] or outlines_of(process).exists(),
        "is_filtered": form.chosen("q") or form.chosen("district"),
    }
    return render(request, "budgets/map/page.html", context)


@public_view
@require_safe
def points(request: HttpRequest, process: Process) -> HttpResponse:
    name, rows = _asked_for(process, MapFilter(process, request.GET))
    layer = LAYERS[name]
    placed = rows.filter(_PLACED).values_list("lon", "lat", "ref", "title", "status")
    return _json(
        {"points": list(placed), "linkStart": layer.link_start(process), "statuses": layer.statuses}
    )


@public_view
@require_safe
def background(request: HttpRequest, process: Process) -> HttpResponse:
    outlines = outlines_of(process).values_list("district", "district__name", "sketch")
    districts = [{"id": pk, "name": process.named(name), **sketch} for pk, name, sketch in outlines]
    return _json({"districts": districts, "tiles": tile_server()})


@public_view
@require_POST
def district(request: HttpRequest, process: Process) -> HttpResponse:
    """The district that a spot would be saved in. A POST keeps the spot out of logs."""
    form = PlaceForm(request.POST, process=process)
    found = form.cleaned_data["district"] if form.is_valid() else None
    return _json({"district": found and {"id": found.pk, "name": process.named(found.name)}})
