"""Horizontal bars. Labels are HTML, so they wrap on a phone; only the bars are SVG.

A page that shows a chart links static/css/charts.css.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    shown: str
    """The value as the reader writes it."""
    marked: bool = False
    cells: Sequence[str] = ()
    """Further columns of its row in the table."""
    interval: tuple[float, float] | None = None
    """Drawn as a line across its end. Give its figures in `cells`."""


@dataclass(frozen=True)
class BarChart:
    title: str
    bars: Sequence[Bar]
    headings: Sequence[str]
    """Of the table: the labels, the values, then each further column."""
    marked_means: str = ""
    unmarked_means: str = ""
    most_drawn: int = 40
    """The table has every row; the drawing stops after these."""
    heading_level: int = 2

    def render(self) -> SafeString:
        reached = [0, *(end for bar in self.bars for end in (bar.value, *(bar.interval or ())))]
        lowest, span = min(reached), max(reached) - min(reached) or 1

        def share(length: float) -> str:
            return f"{100 * length / span:.2f}%"

        drawn = [
            (
                bar,
                share(min(bar.value, 0) - lowest),
                share(abs(bar.value)),
                [share(end - lowest) for end in bar.interval or ()],
            )
            for bar in self.bars[: self.most_drawn]
        ]
        rows = [
            (bar.label, list(zip(self.headings[1:], [bar.shown, *bar.cells], strict=True)))
            for bar in self.bars
        ]
        return render_to_string("charts/bars.html", {"chart": self, "drawn": drawn, "rows": rows})
