"""A simulation's report as charts and tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext

from deliberation.engine.simulation import advice
from deliberation.engine.simulation.advice import Report
from deliberation.engine.simulation.settings import FROM_POLL, GROUPINGS, INITIAL, PARAMETERS, RULES
from foundation.charts.bars import Bar, BarChart
from foundation.charts.lines import Axis, LineChart, Series
from foundation.charts.pairs import PairChart
from foundation.messages import _

# Each with the number by which it is multiplied, and its decimal places.
MEASURES = {
    "uragg": (_("Score"), 100, 1),
    "uragg_first": (_("Score by first views"), 100, 1),
    "ur": (_("Value (UR)"), 100, 1),
    "rr": (_("Reach (RR)"), 100, 1),
    "ejr": (_("EJR, %"), 100, 0),
    "pjr": (_("PJR, %"), 100, 0),
    "satisfaction": (_("Winners each"), 1, 2),
    "mop": (_("Minority's winners"), 1, 2),
}
CSV_HEADER = ("grouping", "rule", "measure", "mean", "margin_95")


def page_parts(report: Report) -> dict[str, Any]:
    rule = advice.leading_rule(report)
    headline, *reasons = advice.advice(report, gettext)
    figures = {name: report["results"][name][rule] for name in _formats(report)}
    scores = PairChart(
        (gettext("By first views"), gettext("By views after talking")),
        [(_title(name), row["uragg_first"], row["uragg"]) for name, row in figures.items()],
        _points,
    )
    charts: list[BarChart | LineChart] = [_by_round(report)] if "by_round" in report else []
    if report["sides"]["minority"]:
        mop = {name: row["mop"] for name, row in figures.items()}
        charts.append(_bars(gettext("How many of the minority's options win"), mop, 2))
    for key, title in (
        ("disagreement", gettext("How far the two sides' ballots differ, from 0 to 1")),
        ("variance", gettext("How far everyone's views differ (variance)")),
    ):
        if key in report["opinions"][INITIAL]:
            charts.append(_bars(title, {n: report["opinions"][n][key] for n in figures}, 3))
    return {
        "headline": headline,
        "reasons": reasons,
        "leading_rule": gettext(RULES[rule]),
        "scores": scores,
        "charts": charts,
        "headings": [gettext(heading) for heading, _scale, _places in MEASURES.values()],
        "tables": [
            (gettext(title), [(_title(name), _cells(report, name, rule)) for name in figures])
            for rule, title in RULES.items()
            if rule in report["results"][INITIAL]
        ],
    }


def settings_shown(settings: Mapping[str, Any], from_poll: bool) -> list[tuple[str, str]]:
    answers = gettext("No"), gettext("Yes")
    return [
        (gettext(about.label), answers[value] if about.kind is bool else number_format(value))
        for name, about in PARAMETERS.items()
        for value in [settings[name]]
        if not (from_poll and name in FROM_POLL) or name in ("voters", "candidates")
    ]


def csv_rows(report: Report) -> Iterator[tuple[str, str, str, float, float | None]]:
    margins = report["margins"]
    for name in _formats(report):
        for rule, row in report["results"][name].items():
            for key, mean in row.items():
                yield name, rule, key, mean, margins["results"][name][rule][key]
        for key, mean in report["opinions"][name].items():
            yield name, "", key, mean, margins["opinions"][name][key]


def _formats(report: Report) -> list[str]:
    """In their usual order, which a database may not keep."""
    return [name for name in (INITIAL, *GROUPINGS) if name in report["results"]]


def _title(name: str) -> str:
    return gettext(advice.title(name))


def _points(score: float) -> str:
    return _figure(100 * score, 1)


def _figure(value: float, places: int) -> str:
    return number_format(f"{value:.{places}f}", places)


def _cells(report: Report, name: str, rule: str) -> list[tuple[str, str, str]]:
    """Heading, mean and, for the score, its margin."""
    means, margins = (part["results"][name][rule] for part in (report, report["margins"]))
    return [
        (
            gettext(heading),
            _figure(scale * means[key], places),
            _points(margins[key]) if key == "uragg" and margins[key] is not None else "",
        )
        for key, (heading, scale, places) in MEASURES.items()
    ]


def _bars(title: str, values: Mapping[str, float], places: int) -> BarChart:
    bars = [
        Bar(_title(name), value, _figure(value, places), name != INITIAL)
        for name, value in values.items()
    ]
    return BarChart(title, bars, [gettext("Format"), gettext("Average")])


def _by_round(report: Report) -> LineChart:
    rounds = range(report["settings"]["rounds"] + 1)

    def series(name: str) -> Series:
        means, margins = (
            [100 * (part["by_round"][name][str(after)]["uragg"] or 0) for after in rounds]
            for part in (report, report["margins"])
        )
        bands = [(m - doubt, min(m + doubt, 100)) for m, doubt in zip(means, margins, strict=True)]
        return Series(_title(name), means, bands if report["settings"]["runs"] > 1 else ())

    return LineChart(
        gettext("What each round adds, when most votes win"),
        Axis(gettext("Rounds")),
        Axis(gettext("Score")),
        rounds,
        [series(name) for name in GROUPINGS if name in report["by_round"]],
        gettext("Shaded bands are 95% confidence intervals."),
    )
