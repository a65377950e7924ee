"""A case's repeats, as means with 95% intervals."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from foundation.intervals import margin
from lab.engine.model import Model, Outcome


class Estimate(TypedDict):
    mean: float
    margin: float | None
    """None from a single value, as are `low` and `high`."""
    low: float | None
    high: float | None
    """A share's interval is cut off at 0 and 1."""
    count: int
    """The repeats that had a value."""


class MeanCourse(TypedDict):
    positions: list[float]
    lines: dict[str, list[Estimate | None]]


class Summary(TypedDict):
    """By the keys of the model's measures and plots. None where no repeat had a value."""

    figures: dict[str, Estimate | None]
    differences: dict[str, Estimate | None]
    """This case minus the first, repeat by repeat. Empty for the first."""
    repeats: dict[str, list[float | None]]
    courses: dict[str, MeanCourse]


def estimate(values: Iterable[float | None], is_share: bool = False) -> Estimate | None:
    given = [value for value in values if value is not None]
    if not given:
        return None
    if len(given) == 1:
        return Estimate(mean=given[0], margin=None, low=None, high=None, count=1)
    mean = statistics.mean(given)
    half = margin(statistics.stdev(given), len(given))
    low, high = mean - half, mean + half
    if is_share and all(0 <= value <= 1 for value in given):
        low, high = max(low, 0.0), min(high, 1.0)
    return Estimate(mean=mean, margin=half, low=low, high=high, count=len(given))


def measures_shown(model: Model[Any, Any], summaries: Sequence[Summary]) -> list[str]:
    """Those that apply to any of the cases."""
    return [key for key in model.measures if any(s["figures"].get(key) for s in summaries)]


class Tally:
    def __init__(self, model: Model[Any, Any]) -> None:
        self._model = model
        self._figures: dict[str, list[float | None]] = {key: [] for key in model.measures}
        self._points: dict[str, dict[str, dict[float, list[float | None]]]] = defaultdict(dict)
        """By plot, line and position."""

    def add(self, outcome: Outcome) -> None:
        for key, values in self._figures.items():
            values.append(_finite(outcome.figures.get(key)))
        for plot, course in outcome.courses.items():
            for line, heights in course.lines.items():
                points = self._points[plot].setdefault(line, defaultdict(list))
                for position, height in zip(course.positions, heights, strict=True):
                    points[float(position)].append(_finite(height))

    def summary(self, first: Summary | None) -> Summary:
        measures, figures = self._model.measures, self._figures
        earlier = first["repeats"] if first else {}
        return Summary(
            figures={key: estimate(figures[key], measures[key].is_share) for key in measures},
            differences={key: _difference(figures[key], earlier[key]) for key in earlier},
            repeats=figures,
            courses={plot: self._course(plot) for plot in self._points},
        )

    def _course(self, plot: str) -> MeanCourse:
        lines, is_share = self._points[plot], self._model.plots[plot].y.is_share
        positions = sorted({position for points in lines.values() for position in points})
        return MeanCourse(
            positions=positions,
            lines={
                line: [estimate(points.get(position, ()), is_share) for position in positions]
                for line, points in lines.items()
            },
        )


def _difference(ours: Sequence[float | None], theirs: Sequence[float | None]) -> Estimate | None:
    pairs = zip(ours, theirs, strict=True)
    return estimate(one - other for one, other in pairs if one is not None and other is not None)


def _finite(value: float | None) -> float | None:
    """JSON has neither NaN nor numpy's numbers."""
    return float(value) if value is not None and math.isfinite(value) else None
