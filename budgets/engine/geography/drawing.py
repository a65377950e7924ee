"""From areas as a file gives them to outlines that can be stored and drawn."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import TypedDict

import numpy as np
import shapely

from budgets.engine.geography.bounds import Bounds
from budgets.engine.geography.geojson import Area

SKETCH_POINTS = 10_000
"""For a whole file: about 60 kB, compressed."""
PIECE = 128
PLACES = 5
FINEST = 0.00001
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
    """A border that crosses itself is kept as it is: mending it can take quadratic time."""
    shapes = [
        shapely.MultiPolygon([shapely.Polygon(outer, holes) for outer, *holes in area.polygons])
        for area in areas
    ]
    joined = [_joined(shape) for shape in shapes]
    tolerance = _tolerance(joined)
    return [
        Drawn(area.name, shape.wkb, Bounds(*shape.bounds), _sketch(whole, tolerance))
        for area, shape, whole in zip(areas, shapes, joined, strict=True)
    ]


def _joined(shape: shapely.MultiPolygon) -> shapely.Geometry:
    """Without the borders between its own parts, if they meet edge to edge."""
    with suppress(shapely.errors.GEOSException):
        if len(shape.geoms) > 1:
            whole = shapely.coverage_union_all(shape.geoms)
            if whole.area and math.isclose(whole.area, shape.area, rel_tol=1e-6):
                return whole
    return shape


def _tolerance(shapes: Sequence[shapely.Geometry]) -> float:
    """The least, by doubling, that leaves few enough points."""
    rings = shapely.get_rings(shapely.get_parts(shapes))
    pieces = [_in_pieces(ring) for ring in rings]
    tolerance = FINEST
    while True:
        simpler = shapely.simplify(pieces, tolerance, preserve_topology=False)
        # Neighbouring pieces share a point, and a ring of fewer than four is not drawn.
        points = shapely.get_num_coordinates(simpler) - shapely.get_num_geometries(simpler) + 1
        if points[points >= 4].sum() <= SKETCH_POINTS:
            return tolerance
        tolerance *= 2


def _in_pieces(ring: shapely.LinearRing) -> shapely.MultiLineString:
    """Simplifying a whole ring takes quadratic time where its border is a staircase or a saw."""
    points = shapely.get_coordinates(ring)
    starts = range(0, len(points) - 1, PIECE)
    return shapely.MultiLineString([points[start : start + PIECE + 1] for start in starts])


def _sketch(shape: shapely.Geometry, tolerance: float) -> Sketch:
    def simplified(ring: shapely.LinearRing) -> list[list[float]]:
        simpler = _in_pieces(ring).simplify(tolerance, preserve_topology=False)
        return [point for point, _same in groupby(_rounded(simpler))]

    parts = shapely.get_parts(shape)
    largest = max(parts, key=lambda part: part.area)
    polygons = [
        [outer, *(hole for hole in map(simplified, part.interiors) if len(hole) >= 4)]
        for part in parts
        if len(outer := simplified(part.exterior)) >= 4
    ]
    # A district too small to survive is drawn as its box.
    box = [[_rounded(shapely.box(*largest.bounds))]]
    return {"polygons": polygons or box, "label": _rounded(largest.point_on_surface())[0]}


def _rounded(geometry: shapely.Geometry) -> list[list[float]]:
    return list(np.round(shapely.get_coordinates(geometry), PLACES).tolist())
