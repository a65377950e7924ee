"""Amounts flowing from sources to targets, as bands.

Labels are HTML in grids of equal rows, and the SVG between them is stretched to the same height.
So labels wrap on a phone, never overlap, and stay level with their nodes without any script.
A page that shows a chart links static/css/overview.css.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from string import ascii_uppercase

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

HEIGHT = 1000
# The stylesheet has a class for each span up to this, and a colour for each of seven sources.
MOST_ROWS = 4
MOST_SOURCES = 7
FILLED = 0.86


@dataclass(frozen=True)
class Node:
    label: str
    note: str = ""
    url: str = ""
    quiet: bool = False
    """Drawn in grey."""


@dataclass(frozen=True)
class Slot:
    """The rows of the grid that a node takes, and its middle and height in the drawing."""

    rows: int
    middle: float
    height: float


@dataclass(frozen=True)
class FlowChart:
    sources: Sequence[Node]
    targets: Sequence[Node]
    amounts: Sequence[Sequence[float]]
    """By source, then by target."""
    shown: Sequence[Sequence[str]]
    """The same amounts as the reader writes them."""
    headings: tuple[str, str]

    def render(self) -> SafeString:
        given = [sum(row) for row in self.amounts]
        taken = [sum(column) for column in zip(*self.amounts, strict=True)]
        left, right = _slots(given), _slots(taken)
        sized = zip(left + right, given + taken, strict=True)
        scale = min((FILLED * slot.height / size for slot, size in sized if size), default=0)
        starts, ends = (
            [slot.middle - size * scale / 2 for slot, size in zip(slots, sizes, strict=True)]
            for slots, sizes in ((left, given), (right, taken))
        )
        tones = ["quiet" if node.quiet else i % MOST_SOURCES for i, node in enumerate(self.sources)]
        boxes = [
            (tone, x, f"{top:.2f}", f"{size * scale:.2f}")
            for x, side in (
                (0, zip(tones, starts, given, strict=True)),
                (
                    94,
                    zip(
                        ("quiet" if n.quiet else "end" for n in self.targets),
                        ends,
                        taken,
                        strict=True,
                    ),
                ),
            )
            for tone, top, size in side
        ]
        bands = []
        for source, row in enumerate(self.amounts):
            for target, amount in enumerate(row):
                if amount:
                    width = amount * scale
                    bands.append((tones[source], _band(starts[source], ends[target], width)))
                    starts[source] += width
                    ends[target] += width
        context = {
            "chart": self,
            "sources": list(zip(self.sources, left, tones, ascii_uppercase, strict=False)),
            "targets": list(zip(self.targets, right, strict=True)),
            "bands": bands,
            "boxes": boxes,
            "rows": [
                (target, [(ascii_uppercase[i], row[t]) for i, row in enumerate(self.shown)])
                for t, target in enumerate(self.targets)
            ],
        }
        return render_to_string("charts/flow.html", context)


def _slots(sizes: Sequence[float]) -> list[Slot]:
    total = sum(sizes) or 1
    spans = [min(max(round(len(sizes) * size / total), 1), MOST_ROWS) for size in sizes]
    row = HEIGHT / max(sum(spans), 1)
    return [
        Slot(span, (end - span / 2) * row, span * row)
        for span, end in zip(spans, accumulate(spans), strict=True)
    ]


def _band(start: float, end: float, width: float) -> str:
    a, b, c, d = (f"{y:.2f}" for y in (start, end, end + width, start + width))
    return f"M6 {a}C50 {a} 50 {b} 94 {b}V{c}C50 {c} 50 {d} 6 {d}Z"
