"""Where a spot lies among a process's districts."""

from collections.abc import Sequence

from django.db.models import Max, Min, QuerySet

from budgets.engine.geography.bounds import Bounds
from budgets.models import District, Outline, Process


def outlines_of(process: Process) -> QuerySet[Outline]:
    return Outline.objects.filter(district__process=process).order_by("district__name")


def district_at(process: Process, latitude: float, longitude: float) -> District | None:
    return districts_at(process, [(latitude, longitude)])[0]


def districts_at(process: Process, spots: Sequence[tuple[float, float]]) -> list[District | None]:
    """For each latitude and longitude. Where outlines overlap or meet, the smallest."""
    from budgets.engine.geography.locating import locate  # Shapely takes a moment to load.

    if not spots:
        return []
    latitudes, longitudes = zip(*spots, strict=True)
    near = list(
        outlines_of(process)
        .filter(west__lte=max(longitudes), east__gte=min(longitudes))
        .filter(south__lte=max(latitudes), north__gte=min(latitudes))
        .select_related("district")
        .defer("sketch")
    )
    shapes = [bytes(outline.exact) for outline in near]
    found = locate(shapes, list(zip(longitudes, latitudes, strict=True)))
    return [None if index is None else near[index].district for index in found]


def bounds_of(process: Process) -> Bounds | None:
    """None until it has outlines."""
    edges = outlines_of(process).aggregate(
        w=Min("west"), s=Min("south"), e=Max("east"), n=Max("north")
    )
    return None if edges["w"] is None else Bounds(*(edges[side] for side in "wsen"))
