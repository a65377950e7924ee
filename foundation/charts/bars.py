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
        longest = max((bar.value for bar in self.bars), default=0) or 1
        drawn = [(bar, f"{100 * bar.value / longest:.2f}%") for bar in self.bars[: self.most_drawn]]
        rows = [
            (bar.label, list(zip(self.headings[1:], [bar.shown, *bar.cells], strict=True)))
            for bar in self.bars
        ]
        return render_to_string("charts/bars.html", {"chart": self, "drawn": drawn, "rows": rows})
