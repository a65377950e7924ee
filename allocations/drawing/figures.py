"""The geometry of the pictures. Each repeats a list beside it, so a screen reader can skip it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from allocations.drawing.parts import Entry

type Point = tuple[float, float]

ROUTE_STYLES = 5


@dataclass(frozen=True)
class Shape:
    """A circle of radius `size` or, with a `height`, a box of that width. Both are centred."""

    x: float
    y: float
    size: float
    height: float = 0
    text: str = ""
    entry: Entry | None = None
    style: str = ""

    @property
    def corner(self) -> Point:
        return round(self.x - self.size / 2, 1), round(self.y - self.height / 2, 1)


@dataclass(frozen=True)
class Figure:
    name: str
    width: float
    height: float
    shapes: list[Shape]
    lines: list[tuple[int, str]] = field(default_factory=list)
    """Each has the number of its style, and its points."""


def initials(name: str) -> str:
    words = name.split()
    return words[0][0] + words[-1][0] if len(words) > 1 else name[:2]


def round_table(guests: Sequence[Entry], seats: int) -> Figure:
    """Seats keep their size, so a long table is a wider ring."""
    seats = max(len(guests), min(seats, 40))
    ring = max(62, round(seats * 40 / math.tau))
    middle = ring + 21
    shapes = [Shape(middle, middle, ring - 23, style="ground")]
    for seat in range(seats):
        angle = math.tau * seat / seats
        x, y = round(middle + ring * math.sin(angle), 1), round(middle - ring * math.cos(angle), 1)
        if seat < len(guests):
            shapes.append(Shape(x, y, 18, text=initials(guests[seat].text), entry=guests[seat]))
        else:
            shapes.append(Shape(x, y, 18, style="free"))
    return Figure("round-table", 2 * middle, 2 * middle, shapes)


def store(items: Sequence[tuple[Entry, float]], capacity: float) -> Figure:
    """Each item's area is its share of the room. What is free shows as the bare floor."""
    width, height = 400.0, 220.0
    shapes = [Shape(width / 2 + 3, height / 2 + 3, width, height, style="ground")]
    parts: list[tuple[Entry | None, float]] = [item for item in items if item[1] > 0]
    parts.sort(key=lambda part: -part[1])
    if (free := capacity - sum(size for _, size in parts)) > capacity * 1e-9:
        parts.append((None, free))

    def share(
        parts: list[tuple[Entry | None, float]], x: float, y: float, w: float, h: float
    ) -> None:
        if len(parts) > 1:
            first, second = parts[: len(parts) // 2], parts[len(parts) // 2 :]
            cut = sum(size for _, size in first) / sum(size for _, size in parts)
            if w >= h:
                share(first, x, y, w * cut, h)
                share(second, x + w * cut, y, w * (1 - cut), h)
            else:
                share(first, x, y, w, h * cut)
                share(second, x, y + h * cut, w, h * (1 - cut))
        elif parts and (entry := parts[0][0]):
            room = int(w / 8) - 1
            text = entry.text if len(entry.text) <= room else entry.text[: room - 1] + "…"
            box = round(x + w / 2, 1), round(y + h / 2, 1), round(w, 1), max(round(h, 1), 0.1)
            shapes.append(Shape(*box, text=text if h > 16 and room > 3 else "", entry=entry))

    share(parts, 3, 3, width, height)
    return Figure("store", width + 6, height + 6, shapes)


def route_map(
    depot: Point, depot_text: str, routes: Sequence[Sequence[tuple[Entry, Point, str]]]
) -> Figure:
    """One scale for both axes, with y upwards. A stop has its entry, its place and its label."""
    xs, ys = zip(depot, *(point for route in routes for _, point, _ in route), strict=True)
    scale = 340 / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    width, height = 400, round((max(ys) - min(ys)) * scale) + 60
    left = (width - (max(xs) - min(xs)) * scale) / 2

    def at(point: Point) -> Point:
        x, y = point[0] - min(xs), max(ys) - point[1]
        return round(left + x * scale, 1), round(30 + y * scale, 1)

    lines = []
    shapes = [Shape(*at(depot), 54, 24, text=depot_text, style="ground")]
    for number, route in enumerate(routes):
        points = [depot, *(point for _, point, _ in route), depot]
        lines.append((number % ROUTE_STYLES, " ".join("{},{}".format(*at(p)) for p in points)))
        shapes += [Shape(*at(point), 14, text=text, entry=entry) for entry, point, text in route]
    return Figure("route-map", width, height, shapes, lines)
