"""Charts of cases, whether of one run or of several."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from django.utils.translation import gettext

from foundation.charts.bars import Bar, BarChart
from foundation.charts.lines import Axis, LineChart, Series
from foundation.charts.plane import SHAPES, plain_number
from foundation.parameters import parameters_of
from lab.engine.model import Measure, Plot
from lab.engine.summary import Estimate
from lab.models import Case
from lab.showing import words

MOST_LINES = len(SHAPES)
MOST_CHARTS_OF_A_PLOT = 3
MOST_GROUPED_BARS = 24

type Points = dict[float, Estimate | None]
type Measures = Mapping[str, Measure]


@dataclass(frozen=True)
class Entry:
    case: Case
    run_name: str = ""
    """Where several runs are shown together."""

    def name(self, without: str = "") -> str:
        own = words.case_name(self.case.run, self.case.values, without=without)
        return " · ".join(filter(None, [self.run_name, own]))

    def figure(self, key: str) -> Estimate | None:
        found: Estimate | None = self.case.summary["figures"].get(key)
        return found


def of_figure(entries: Sequence[Entry], key: str) -> LineChart | BarChart:
    """Lines along a number that every run sweeps, if there is one. Otherwise bars.

    The rest of the measure's group is drawn with it, if there is room.
    """
    run = entries[0].case.run
    measure, parameters = run.model.measures[key], parameters_of(run.model.settings)
    alone = {key: measure}
    group = {
        other: each
        for other, each in run.model.measures.items()
        if other == key or (measure.group and each.group == measure.group)
        if any(entry.figure(other) for entry in entries)
    }
    for name, _values in run.sweeps:
        is_shared = all(name in entry.case.values for entry in entries)
        if not is_shared or parameters[name].kind not in (int, float):
            continue
        for drawn in (group, alone):
            if len(lines := _along(name, entries, drawn)) <= MOST_LINES:
                setting = gettext(parameters[name].label)
                title = gettext("The effect of “%(setting)s”") % {"setting": setting}
                return _lines(title, setting, _counted(drawn), lines)
    return _bars(entries, key, group if len(entries) * len(group) <= MOST_GROUPED_BARS else alone)


def of_case(case: Case) -> list[LineChart]:
    charts = []
    for key, plot in case.run.model.plots.items():
        lines = {
            _line_name(case, plot, line): points
            for line in plot.lines
            if (points := _course(case, key, line))
        }
        if lines:
            charts.append(_lines(gettext(plot.title), gettext(plot.x), plot.y, lines))
    return charts


def of_courses(entries: Sequence[Entry]) -> list[LineChart]:
    """Each of a plot's first lines gets a chart, in which the cases are set against each other.

    After the first, a line that is the same in every case is left out.
    """
    charts = []
    for key, plot in entries[0].case.run.model.plots.items():
        drawn: list[tuple[str, dict[str, Points]]] = []
        for line in plot.lines:
            lines = {e.name(): points for e in entries if (points := _course(e.case, key, line))}
            differs = any(one != other for one, other in pairwise(lines.values()))
            if differs or (lines and not drawn):
                drawn.append((line, lines))
        charts += [
            _lines(_title(plot, line), gettext(plot.x), plot.y, lines, level=3)
            for line, lines in drawn[:MOST_CHARTS_OF_A_PLOT]
        ]
    return charts


def spread(entries: Sequence[Entry]) -> Sequence[Entry]:
    """As many as one chart can tell apart, evenly from the first to the last."""
    if len(entries) <= MOST_LINES:
        return entries
    step = (len(entries) - 1) / (MOST_LINES - 1)
    return [entries[round(number * step)] for number in range(MOST_LINES)]


def _along(name: str, entries: Sequence[Entry], drawn: Measures) -> dict[str, Points]:
    lines: dict[str, Points] = {}
    for entry, (key, measure) in product(entries, drawn.items()):
        label = _name(entry.name(without=name), measure, drawn)
        lines.setdefault(label, {})[entry.case.values[name]] = entry.figure(key)
    return lines


def _name(case: str, measure: Measure, drawn: Measures) -> str:
    if case and len(drawn) > 1:
        return f"{case} · {gettext(measure.label)}"
    return case or gettext(measure.label)


def _counted(drawn: Measures) -> Measure:
    first, *others = drawn.values()
    return replace(first, label=first.group) if others else first


def _line_name(case: Case, plot: Plot, line: str) -> str:
    if plot.follows_settings:
        return words.labelled(parameters_of(case.run.model.settings)[line], [case.settings[line]])
    return gettext(plot.lines[line])


def _title(plot: Plot, line: str) -> str:
    title = gettext(plot.title)
    return f"{title}: {gettext(plot.lines[line])}" if len(plot.lines) > 1 else title


def _course(case: Case, plot: str, line: str) -> Points:
    course = case.summary["courses"].get(plot)
    if not course or not any(points := course["lines"].get(line, ())):
        return {}
    return dict(zip(course["positions"], points, strict=True))


def _lines(
    title: str,
    across: str,
    measure: Measure,
    lines: dict[str, Points],
    level: int = 2,
) -> LineChart:
    positions = sorted({position for points in lines.values() for position in points})
    series = []
    for label, points in lines.items():
        found = [points.get(position) for position in positions]
        means = [one["mean"] if one else None for one in found]
        measured = [position in points for position in positions]
        series.append(Series(label, means, [words.ends(one) for one in found], measured))
    has_bands = any(any(one.intervals) for one in series)
    return LineChart(
        title,
        Axis(across),
        Axis(gettext(measure.label), _per_cent if measure.is_share else plain_number),
        positions,
        series,
        gettext("Shaded bands are 95% intervals.") if has_bands else "",
        level,
    )


def _per_cent(share: float) -> str:
    return f"{plain_number(round(100 * share, 2))}%"


def _bars(entries: Sequence[Entry], chosen: str, drawn: Measures) -> BarChart:
    figures = [(entry, key, entry.figure(key)) for entry, key in product(entries, drawn)]
    has_intervals = any(words.ends(found) for *_, found in figures)
    bars = [
        Bar(
            _name(entry.name(), drawn[key], drawn),
            found["mean"] if found else 0,
            words.mean(drawn[key], found),
            marked=key == chosen,
            cells=[words.interval(drawn[key], found) or words.NOTHING] * has_intervals,
            interval=words.ends(found),
        )
        for entry, key, found in figures
    ]
    title = gettext(_counted(drawn).label)
    headings = [gettext("Case"), title, *[gettext("95% interval")] * has_intervals]
    return BarChart(title, bars, headings, most_drawn=len(bars))
