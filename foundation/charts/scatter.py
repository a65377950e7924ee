"""Points on a plane, in series. A point can have a name, a size and a place that it came from.

A page that shows a chart links static/css/plots.css.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from foundation.charts.plane import Axis, Scale, frame, mark

__all__ = ["Axis", "Cloud", "Point", "ScatterChart"]

LARGEST_MARK = 4.5


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    label: str = ""
    """Names its row of the table."""
    tag: str = ""
    """A letter or a short word, drawn beside it."""
    size: float | None = None
    """Its area is in proportion to this."""
    origin: tuple[float, float] | None = None
    """A line joins it to this earlier place."""
    cells: Sequence[str] = ()
    """Further columns of its row in the table."""


@dataclass(frozen=True)
class Cloud:
    label: str
    points: Sequence[Point]
    hollow: bool = False
    joined: bool = False
    """A line runs through the points in their order, as along a frontier."""


@dataclass(frozen=True)
class ScatterChart:
    title: str
    x: Axis
    y: Axis
    clouds: Sequence[Cloud]
    headings: Sequence[str]
    """Of the table: the points' names, then each further column. The axes add their own."""
    note: str = ""
    heading_level: int = 2

    def render(self) -> SafeString:
        points = [point for cloud in self.clouds for point in _finite(cloud)]
        places = [(p.x, p.y) for p in points] + [p.origin for p in points if p.origin]
        across = Scale.fitting(self.x, (x for x, _ in places))
        up = Scale.fitting(self.y, (y for _, y in places), upwards=True)
        largest = max((point.size or 0 for point in points), default=0) or 1
        headings = [self.headings[0], self.x.title, self.y.title, *self.headings[1:]]
        context = {
            "chart": self,
            "series": [
                {"label": cloud.label, "hollow": cloud.hollow, **mark(number)}
                | _drawing(cloud, across, up, largest)
                for number, cloud in enumerate(self.clouds)
            ],
            "headings": headings,
            "rows": [
                (self._name(cloud, point), list(zip(headings[1:], self._cells(point), strict=True)))
                for cloud in self.clouds
                for point in cloud.points
            ],
        }
        return render_to_string("charts/scatter.html", context | frame(across, up))

    def _name(self, cloud: Cloud, point: Point) -> str:
        if point.label and len(self.clouds) > 1:
            return f"{point.label} ({cloud.label})"
        return point.label or cloud.label

    def _cells(self, point: Point) -> list[str]:
        values = ((self.x, point.x), (self.y, point.y))
        return [*(axis.show(v) if math.isfinite(v) else "–" for axis, v in values), *point.cells]


def _finite(cloud: Cloud) -> list[Point]:
    return [point for point in cloud.points if math.isfinite(point.x) and math.isfinite(point.y)]


def _drawing(cloud: Cloud, across: Scale, up: Scale, largest: float) -> dict[str, object]:
    def path(*corners: tuple[float, float]) -> str:
        return " ".join(f"{across.place(x)},{up.place(y)}" for x, y in corners)

    points = _finite(cloud)
    lines = [path(point.origin, (point.x, point.y)) for point in points if point.origin]
    if cloud.joined:
        lines.append(path(*((point.x, point.y) for point in points)))
    marks = []
    for point in points:
        zoom = 1 if point.size is None else LARGEST_MARK * math.sqrt(point.size / largest)
        tag_height = f"{-6 * zoom - 4:.0f}"
        marks.append(
            (across.place(point.x), up.place(point.y), f"{zoom:.2f}", point.tag, tag_height)
        )
    return {"lines": lines, "marks": marks}
