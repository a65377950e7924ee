"""The report of fit on a population's page."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.translation import gettext

from foundation.charts.bars import Bar, BarChart
from foundation.charts.pairs import PairChart
from foundation.messages import Message, _
from lab.population.electorate import page as electorate

KINDS = (_("One person"), _("Couple"), _("Couple with children"), _("Single parent"))
UNITS = {"people": _("People"), "households": _("Households"), "births": _("Children")}


def context(request: HttpRequest, detail: Mapping[str, Any]) -> dict[str, Any]:
    report = {
        "notes": [Message(**note).render(gettext) for note in detail["notes"]],
        "order": [_spoken(name) for name in detail["order"]],
        "fits": [_fit(fit) for fit in detail["fits"]],
        "reconciled": detail["reconciled"],
        "reconciled_count": detail["reconciled_count"],
        "areas": _areas(detail["areas"]).render(),
        "areas_left_out": detail["area_count"] - len(detail["areas"]),
        "kinds": _kinds(detail["kinds"]).render(),
        "sample": [home | {"kind": gettext(KINDS[home["kind"]])} for home in detail["sample"]],
    }
    return {"population": report} | electorate.context(request, detail)


def _spoken(name: str) -> str:
    return name.replace("_", " ")


def _whole(number: float) -> str:
    return number_format(round(number), force_grouping=True)


def _fit(fit: dict[str, Any]) -> dict[str, Any]:
    is_adjusted = fit["unit"] == "people" and not fit["is_local"]
    wanted = gettext("The table, adjusted") if is_adjusted else gettext("The table")
    return fit | {
        "is_adjusted": is_adjusted,
        "wanted": wanted,
        "unit": gettext(UNITS[fit["unit"]]),
        "topic": _spoken(fit["topic"]),
        "chart": PairChart((wanted, gettext("Made here")), fit["bars"], _whole).render(),
    }


def _areas(areas: list[list[Any]]) -> BarChart:
    bars = [
        Bar(
            name,
            people,
            _whole(people),
            marked=True,
            cells=[_whole(homes), "–" if age is None else number_format(round(age, 1), 1)],
        )
        for name, people, homes, age in areas
    ]
    headings = [_("Neighbourhood"), _("People"), _("Households"), _("Average age")]
    title = gettext("People in each neighbourhood")
    return BarChart(title, bars, [*map(gettext, headings)], most_drawn=20, heading_level=3)


def _kinds(counts: list[int]) -> BarChart:
    kinds = zip(KINDS, counts, strict=True)
    bars = [Bar(gettext(kind), n, _whole(n), marked=True) for kind, n in kinds]
    headings = [gettext("Kind"), gettext("Households")]
    return BarChart(gettext("Households of each kind"), bars, headings, heading_level=3)
