"""From areas as a file gives them to outlines that can be stored and drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np
import shapely

from budgets.engine.geography.bounds import Bounds
from budgets.engine.geography.geojson import Area

SKETCH_POINTS = 10_000
"""For a whole file: about 60 kB, compressed."""
PLACES = 5
FINEST = 10**-PLACES
"""In degrees: about a metre."""


class Sketch(TypedDict):
    polygons: list[list[list[list[float]]]]
    """The coordinates of a GeoJSON MultiPolygon."""
    label: list[float]


@dataclass(frozen=True)
class Drawn:
    name: str
    exact: bytes
    bounds: Bounds
    sketch: Sketch


def draw(areas: Sequence[Area]) -> list[Drawn]:
    shapes = [_joined(area) for area in areas]
    tolerance = _tolerance(shapes)
    return [
        Drawn(area.name, shape.wkb, Bounds(*shape.bounds), _sketch(shape, tolerance))
        for area, shape in zip(areas, shapes, strict=True)
    ]


def _joined(area: Area) -> shapely.MultiPolygon:
    """A border that crosses itself is kept as it is: mending it can take quadratic time."""
    parts = [shapely.Polygon(outer, holes) for outer, *holes in area.polygons]
    if len(parts) > 1 and shapely.is_valid(parts).all():
        parts = list(shapely.get_parts(shapely.union_all(parts)))
    return shapely.MultiPolygon(parts)


def _tolerance(shapes: Sequence[shapely.MultiPolygon]) -> float:
    """The least, by doubling, that leaves few enough points."""
    lines = [shapely.LineString(ring) for ring in shapely.get_rings(shapely.get_parts(shapes))]
    tolerance = FINEST
    while True:
        lines = list(shapely.simplify(lines, tolerance, preserve_topology=False))
        points = shapely.get_num_coordinates(lines)
        if points[points >= 4].sum() <= SKETCH_POINTS:
            return tolerance
        tolerance *= 2


def _sketch(shape: shapely.MultiPolygon, tolerance: float) -> Sketch:
    def simplified(ring: shapely.LinearRing) -> list[list[float]]:
        return _rounded(shapely.LineString(ring).simplify(tolerance, preserve_topology=False))

    largest = max(shape.geoms, key=lambda part: part.area)
    polygons = [
        [outer, *(hole for hole in map(simplified, part.interiors) if len(hole) >= 4)]
        for part in shape.geoms
        if len(outer := simplified(part.exterior)) >= 4
    ]
    # A district too small to survive is drawn as its box.
    box = [[_rounded(shapely.box(*largest.bounds))]]
    return {"polygons": polygons or box, "label": _rounded(largest.point_on_surface())[0]}


def _rounded(geometry: shapely.Geometry) -> list[list[float]]:
    return list(np.round(shapely.get_coordinates(geometry), PLACES).tolist())
