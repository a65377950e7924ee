"""Where the agents and their links go in a picture: one row for each level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

ROW, GAP = 58, 6
SMALLEST_BOX, BOX_HEIGHT = 36, 26
LETTER = 8
LANE = 8
"""From a row's outermost agent to a line that goes round it."""
LEAST_WIDTH = 294
"""So that a narrow network is not drawn larger than a wide one."""
MOST_WIDTH = 380
"""Names that need more would be too small on a phone, and give way to numbers."""
RARELY, OFTEN = 0.25, 0.65
"""Chances of failing that part the three looks of an agent."""


@dataclass(frozen=True)
class Place:
    label: str
    x: int
    y: int


class Layout:
    def __init__(self, levels: Sequence[Sequence[str]]) -> None:
        columns = max(map(len, levels))
        needed = max(_box_for(name) for level in levels for name in level)
        self.is_numbered = needed > SMALLEST_BOX and (needed + GAP) * columns > MOST_WIDTH
        self.box = SMALLEST_BOX if self.is_numbered else needed
        self.box_left = -self.box // 2
        self.width = max(LEAST_WIDTH, (self.box + GAP) * columns)
        self.height = ROW * (len(levels) - 1) + BOX_HEIGHT + 4
        self.places: dict[str, Place] = {}
        for row, level in enumerate(levels):
            step = min(self.width // len(level), self.box + 8 * GAP)
            left = (self.width - step * (len(level) - 1)) // 2
            for column, name in enumerate(level):
                label = str(len(self.places) + 1) if self.is_numbered else name
                x, y = left + step * column, BOX_HEIGHT // 2 + 2 + ROW * row
                self.places[name] = Place(label, x, y)

    def agents(self, failure: Mapping[str, float]) -> list[dict[str, Any]]:
        return [
            {"name": name, "place": place, "fails": _how_often(failure[name])}
            for name, place in self.places.items()
        ]

    def lines(self, links: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """The trusted chain comes last, so that nothing covers it."""
        most = max((link["tasks"] for link in links), default=0) or 1
        return [
            {
                "path": self._path(self.places[link["agent"]], self.places[link["partner"]]),
                "width": f"{(2 if link['in_chain'] else 0.4) + 5 * link['tasks'] / most:.1f}",
                "in_chain": link["in_chain"],
            }
            for link in sorted(links, key=lambda link: link["in_chain"])
        ]

    def _path(self, start: Place, end: Place) -> str:
        top, bottom = start.y + BOX_HEIGHT // 2, end.y - BOX_HEIGHT // 2
        between = [place.x for place in self.places.values() if start.y < place.y < end.y]
        if not between:
            return f"M{start.x} {top}L{end.x} {bottom}"
        # A straight line that skips a level would seem to pass through an agent there.
        clear = self.box // 2 + LANE
        lane = min(between) - clear if start.x + end.x < self.width else max(between) + clear
        gap = ROW - BOX_HEIGHT
        return (
            f"M{start.x} {top}Q{lane} {top + gap // 4} {lane} {top + gap}"
            f"V{bottom - gap}Q{lane} {bottom - gap // 4} {end.x} {bottom}"
        )


def _box_for(name: str) -> int:
    letters = sum(2 if east_asian_width(letter) == "W" else 1 for letter in name)
    return SMALLEST_BOX if letters <= 4 else LETTER * (letters + 1)


def _how_often(failure: float) -> str:
    return "rarely" if failure < RARELY else "sometimes" if failure < OFTEN else "often"
