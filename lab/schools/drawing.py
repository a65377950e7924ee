"""The map of a case. Coordinates are whole numbers, so no locale gives them a decimal comma."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from foundation.charts.plane import mark
from lab.schools.links import new_links, schools_by_node

SIDE = 1000
MARGIN = 40
LABEL_ROOM = 52
"""Between the centres of two numbers, at their size on a phone."""
STOPS = sorted((step / 40 for step in range(3, 38)), key=lambda stop: abs(stop - 0.4))
"""How far along its link a number may sit, best first."""

type Point = tuple[int, int]


def draw(detail: Mapping[str, Any]) -> dict[str, Any]:
    nodes = detail["nodes"]
    points = [(MARGIN + round(SIDE * n["at"][0]), MARGIN + round(SIDE * n["at"][1])) for n in nodes]
    sizes = [group["pupils"] for group in detail["groups"]]
    schools = schools_by_node(detail)
    taken = [points[node] for node in schools]
    links = []
    for link, named in zip(detail["links"], new_links(detail), strict=True):
        start, end = points[link["source"]], points[link["target"]]
        taken.append(label := _free_spot(start, end, taken))
        links.append({"named": named, "path": _line(start, end), "label": label})
    return {
        "width": max(x for x, _y in points) + MARGIN,
        "height": max(y for _x, y in points) + MARGIN,
        "edges": "".join(_line(points[a], points[b]) for a, b in detail["edges"]),
        "zoom": f"{min(1.5, 20 / math.sqrt(len(nodes))):.2f}",
        "homes": [
            {"name": node["name"], "at": at, **mark(_most_over_represented(node["pupils"], sizes))}
            for node, at in zip(nodes, points, strict=True)
            if any(node["pupils"])
        ],
        "groups": [group | mark(number) for number, group in enumerate(detail["groups"])],
        "schools": [{"name": name, "at": points[node]} for node, name in schools.items()],
        "links": links,
    }


def _line(start: Point, end: Point) -> str:
    return f"M{start[0]} {start[1]}L{end[0]} {end[1]}"


def _most_over_represented(pupils: Sequence[int], sizes: Sequence[int]) -> int:
    return max(range(len(sizes)), key=lambda group: pupils[group] / sizes[group])


def _free_spot(start: Point, end: Point, taken: Sequence[Point]) -> Point:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    spots = [(round(x + stop * across), round(y + stop * down)) for stop in STOPS]
    return max(spots, key=lambda spot: min(LABEL_ROOM, *(math.dist(spot, p) for p in taken)))
