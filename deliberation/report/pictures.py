"""The report's charts, and its table of ratings."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.utils.translation import gettext

from deliberation.models import Deliberation
from deliberation.positions.arguments import subject_name
from deliberation.report import sources
from deliberation.report.opinions import BLANK, Cell, Opinions, Row
from elections.formatting import number, percent
from foundation.charts.lines import Axis, LineChart, Series
from foundation.charts.scatter import Cloud, Point, ScatterChart


def opinion_map(opinions: Opinions) -> ScatterChart | None:
    drawn = opinions.found.get("map")
    if not drawn:
        return None
    points: list[list[Point]] = [[] for _side in opinions.found["sides"]]
    for place, mark in enumerate(drawn["marks"], 1):
        *earlier, (x, y) = mark["places"]
        label = gettext("Cluster %(number)s") % {"number": place}
        origin = (earlier[0][0], earlier[0][1]) if earlier else None
        cells = [number(mark["people"]), *(number(value, 2) for value in origin or ())]
        points[mark["side"]].append(Point(x, y, label, origin=origin, cells=cells))
    across, up = (opinions.options[key].shown("title") for key in drawn["axes"])
    titles = (
        gettext("Further right: more for “%(option)s”") % {"option": across},
        gettext("Higher up: more for “%(option)s”") % {"option": up},
    )
    # Both axes reach equally far, or noise along the lesser one would look like a divide.
    reach = max(abs(v) for mark in drawn["marks"] for place in mark["places"] for v in place) * 1.1
    x_axis, y_axis = (Axis(t, partial(number, places=2), (-reach, reach), ticks=()) for t in titles)
    headings = [gettext("Cluster"), gettext("People")]
    notes = [gettext("Each mark is five or more like-minded people. Marks that lie close agree.")]
    if opinions.found["linked"]:
        headings += [gettext("Across, before"), gettext("Up, before")]
        notes += [gettext("A mark is where they ended. Its line leads from where they began.")]
    shown = gettext("The map shows %(share)s of the differences between answers.")
    notes += [shown % {"share": percent(drawn["explained"])}]
    clouds = [Cloud(_side_name(side, len(points)), marks) for side, marks in enumerate(points)]
    return ScatterChart(
        gettext("Map of opinion"), x_axis, y_axis, clouds, headings, " ".join(notes)
    )


def _side_name(side: int, sides: int) -> str:
    if side == 0:
        return gettext("Majority") if sides > 1 else gettext("Everyone")
    return gettext("Minority") if sides == 2 else gettext("Minority %(number)s") % {"number": side}


def circle_growing(meetings: Mapping[str, Any]) -> LineChart | None:
    met = meetings["met_by_round"]
    if len(met) < 2:
        return None
    return LineChart(
        gettext("People met so far"),
        Axis(gettext("Round")),
        Axis(gettext("Others met, on average"), including=[0]),
        range(1, len(met) + 1),
        [Series(gettext("Others met, on average"), [round(mean, 1) for mean in met])],
        heading_level=3,
    )


def network(meetings: Mapping[str, Any]) -> dict[str, str] | None:
    """Two SVG paths: the links, and a dot for each person."""
    if not (drawing := meetings["drawing"]):
        return None
    places = [f"{x} {y}" for x, y in drawing["places"]]
    return {
        "links": "".join(f"M{places[a]}L{places[b]}" for a, b in drawing["links"]),
        "people": "".join(f"M{place}h0" for place in places),
    }


def rating_rows(deliberation: Deliberation, tallies: Sequence[Mapping[str, Any]]) -> list[Row]:
    by_place = {(tally["stage"], tally["option"]): tally for tally in tallies}
    rated_in = {tally["stage"] for tally in tallies}
    stages = list(deliberation.stages.filter(pk__in=rated_in))

    def shown(tally: Mapping[str, Any] | None) -> str:
        if tally is None:
            return BLANK
        return f"{number(tally['mean'], 1)} ({number(sum(tally['counts']))})"

    headings = [gettext("Step %(number)s") % {"number": stage.position + 1} for stage in stages]
    return [
        Row(
            subject_name(option),
            [Cell(h, shown(tally)) for h, tally in zip(headings, given, strict=True)],
        )
        for option in sources.options(deliberation).values()
        if any(given := [by_place.get((stage.pk, option.pk)) for stage in stages])
    ]
