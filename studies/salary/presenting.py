"""The salary report's stored figures, with their names and charts in the reader's language."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext

from foundation.charts.bars import Bar, BarChart
from foundation.charts.lines import LineChart, Series
from foundation.charts.scatter import Axis, Cloud, Point, ScatterChart
from foundation.messages import _
from negotiation.engine.agents import AGENTS
from studies.templatetags.study_figures import figure

type Stored = dict[str, Any]

_CLEAR = 0.05
_MEASURES = {
    "weights": _("Weight"),
    "toughness": _("Toughness"),
    "nash": _("Level from the mediator"),
    "straight": _("Level from a mediator who ignores curves"),
    "negotiated": _("Level by negotiation"),
    "caution": _("Risk aversion"),
    "standing": _("Social standing"),
}
_CURVES = {"all": _("Everyone"), "cautious": _("Cautious"), "bold": _("Bold")}
_MODELS = {"weight": _("Weight"), "toughness": _("Toughness"), "both": _("Both")}


def present(report: Stored) -> Stored:
    from studies.engine.summaries import Summary  # Loads scipy.

    tests = [*report["gaps"], *report["caution"], *(d["standing"] for d in report["dimensions"])]
    for test in tests + [contrast for pair in report["groups"] for contrast in pair["contrasts"]]:
        test["label"] = _named(
            test["issue"], test["condition"], gettext(_MEASURES[test["measure"]])
        )
        test["is_clear"] = test["corrected"] is not None and test["corrected"] < _CLEAR
    for pair in report["groups"]:
        pair["is_clear"] = any(contrast["is_clear"] for contrast in pair["contrasts"])
    for condition in report["conditions"]:
        condition["explained"] = _explained(condition)
        for issue in condition["issues"]:
            issue["label"] = _named(issue["issue"], condition["condition"])
            issue["charts"] = list(_charts(issue))
    loaded = [
        _named(issue["issue"], condition["condition"])
        for condition in report["conditions"]
        for issue in condition["issues"][1:]
    ]
    for number, dimension in enumerate(report["dimensions"], 1):
        name = gettext("Component %(number)s") % {"number": number}
        dimension["standing"]["label"] = name
        dimension["named_loadings"] = list(zip(loaded, dimension["loadings"], strict=True))
        dimension["chart"] = _bubbles(name, gettext("Social standing"), name, dimension["cloud"])
    mediated = [gap for gap in report["gaps"] if gap["measure"] == "nash"]
    return report | {
        "mediated_gaps": [
            gap | {"label": _named(gap["issue"], gap["condition"])} for gap in mediated
        ],
        "gap_means": [
            (_named(gap["issue"], gap["condition"], gettext(_CURVES[half])), Summary(**gap[side]))
            for gap in mediated
            for half, side in (("cautious", "second"), ("bold", "first"))
        ],
        "loaded": loaded,
        "component_links": [dimension["standing"] for dimension in report["dimensions"]],
        "agents": [
            gettext(AGENTS[report["choices"][f"{s}_agent"]].title) for s in ("worker", "boss")
        ],
        "unstated": report["flow"][-1][1] - report["people"],
    }


def _named(issue: str, condition: str, measure: str = "") -> str:
    return ": ".join(filter(None, [", ".join(filter(None, [issue, condition])), measure]))


def _explained(condition: Stored) -> BarChart:
    bars = [
        Bar(
            f"{issue['issue']}: {gettext(_MODELS[model])}",
            max(0, r or 0),
            figure(r),
            model == "both",
        )
        for issue in condition["issues"]
        for model, r in issue["explained"].items()
    ]
    title = _named("", condition["condition"], gettext("Adjusted R²"))
    return BarChart(title, bars, [gettext("Model"), gettext("Adjusted R²")], heading_level=3)


def _charts(issue: Stored) -> Iterator[LineChart | ScatterChart | None]:
    levels = range(1, len(issue["curves"]["all"]) + 1)
    yield LineChart(
        _named(issue["label"], "", gettext("Mean curves")),
        Axis(gettext("Level"), ticks=levels[:: 1 + len(levels) // 11]),
        Axis(gettext("Worth"), including=(0, 1)),
        levels,
        [Series(gettext(_CURVES[name]), curve) for name, curve in issue["curves"].items()],
        heading_level=3,
    )
    yield _bubbles(
        _named(issue["label"], "", gettext("Toughness and risk aversion")),
        gettext("Risk aversion"),
        gettext("Toughness"),
        issue["toughness_by_caution"],
    )
    yield _bubbles(
        _named(issue["label"], "", gettext("Mediated and negotiated")),
        gettext(_MEASURES["nash"]),
        gettext(_MEASURES["negotiated"]),
        issue["outcomes"],
    )


def _bubbles(title: str, across: str, up: str, cloud: list[list[Any]]) -> ScatterChart | None:
    if not cloud:
        return None
    scale = max(people for _x, _y, people in cloud)
    points = [
        Point(x, y, str(at), size=people if scale > 3 else None, cells=[str(people)])
        for at, (x, y, people) in enumerate(cloud, 1)
    ]
    return ScatterChart(
        title,
        Axis(across),
        Axis(up),
        [Cloud(title, points, hollow=True)],
        [gettext("Mark"), gettext("People")],
        note=gettext("People who lie close together share a mark."),
        heading_level=3,
    )
