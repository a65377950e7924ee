"""Where a spot lies among a process's districts."""

from django.db.models import Max, Min, QuerySet

from budgets.engine.geography.bounds import Bounds
from budgets.models import District, Outline, Process


def outlines_of(process: Process) -> QuerySet[Outline]:
    return Outline.objects.filter(district__process=process).order_by("district__name")


def district_at(process: Process, latitude: float, longitude: float) -> District | None:
    """Where outlines overlap, the smallest. On a border, either side."""
    from budgets.engine.geography.locating import locate  # Shapely takes a moment to load.

    near = list(
        outlines_of(process)
        .filter(west__lte=longitude, east__gte=longitude, south__lte=latitude, north__gte=latitude)
        .select_related("district")
        .defer("sketch")
    )
    (found,) = locate([bytes(outline.exact) for outline in near], [(longitude, latitude)])
    return None if found is None else near[found].district


def bounds_of(process: Process) -> Bounds | None:
    """None until it has outlines."""
    edges = outlines_of(process).aggregate(
        w=Min("west"), s=Min("south"), e=Max("east"), n=Max("north")
    )
    return None if edges["w"] is None else Bounds(*(edges[side] for side in "wsen"))
