"""Several series along one axis, each with an optional interval around its values.

A page that shows a chart links static/css/plots.css.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from foundation.charts.plane import Axis, Scale, frame, mark

__all__ = ["Axis", "LineChart", "Series"]

# A longer line has marks at intervals, which still tell it from the others.
MOST_MARKS = 16


@dataclass(frozen=True)
class Series:
    label: str
    values: Sequence[float | None]
    """One for each of the chart's `positions`. None or NaN leaves a gap."""
    intervals: Sequence[tuple[float, float] | None] = ()
    """The low and high end around each value."""
    measured: Sequence[bool] = ()
    """False at positions that are only another series'. The line passes over them unbroken."""


@dataclass(frozen=True)
class _Point:
    x: float
    y: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class LineChart:
    title: str
    x: Axis
    y: Axis
    positions: Sequence[float]
    """Along the x axis, rising."""
    series: Sequence[Series]
    interval_means: str = ""
    """Such as "Shaded bands are 95% confidence intervals."."""
    heading_level: int = 2

    def render(self) -> SafeString:
        lines = [self._points(series) for series in self.series]
        heights = (y for line in lines for p in line if p for y in (p.y, *(p.interval or ())))
        across = Scale.fitting(self.x, self.positions)
        up = Scale.fitting(self.y, heights, upwards=True)
        context = {
            "chart": self,
            "series": [
                {"label": series.label, **mark(number), **_drawing(_own(series, line), across, up)}
                for number, (series, line) in enumerate(zip(self.series, lines, strict=True))
            ],
            "headings": [self.x.title, *(series.label for series in self.series)],
            "rows": [
                (
                    self.x.show(x),
                    [
                        (series.label, self._cell(line[row]))
                        for series, line in zip(self.series, lines, strict=True)
                    ],
                )
                for row, x in enumerate(self.positions)
            ],
        }
        return render_to_string("charts/lines.html", context | frame(across, up))

    def _points(self, series: Series) -> list[_Point | None]:
        intervals = series.intervals if len(series.intervals) else [None] * len(series.values)
        return [
            _Point(x, y, ends if ends is not None and all(map(math.isfinite, ends)) else None)
            if y is not None and math.isfinite(y)
            else None
            for x, y, ends in zip(self.positions, series.values, intervals, strict=True)
        ]

    def _cell(self, point: _Point | None) -> str:
        if point is None:
            return "–"
        if point.interval is None:
            return self.y.show(point.y)
        value, low, high = map(self.y.show, (point.y, *point.interval))
        figures = {"value": value, "low": low, "high": high}
        return gettext("%(value)s (%(low)s to %(high)s)") % figures


def _own(series: Series, line: Sequence[_Point | None]) -> Sequence[_Point | None]:
    return list(compress(line, series.measured)) if series.measured else line


def _drawing(line: Sequence[_Point | None], across: Scale, up: Scale) -> dict[str, object]:
    def path(corners: Sequence[tuple[float, float]]) -> str:
        return " ".join(f"{across.place(x)},{up.place(y)}" for x, y in corners)

    runs = [[p for p in run if p] for drawn, run in groupby(line, bool) if drawn]
    bands = [
        [(p.x, p.interval) for p in stretch if p.interval is not None]
        for run in runs
        for banded, stretch in groupby(run, lambda point: point.interval is not None)
        if banded
    ]
    stride = math.ceil(len(line) / MOST_MARKS)
    return {
        "lines": [path([(p.x, p.y) for p in run]) for run in runs],
        "bands": [
            path([(x, low) for x, (low, _) in band] + [(x, high) for x, (_, high) in band[::-1]])
            for band in bands
        ],
        "marks": [(across.place(p.x), up.place(p.y)) for run in runs for p in run[::stride]],
    }
