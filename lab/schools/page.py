"""What a case's page shows of the city: its map, the new links, the groups and the schools."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from elections.formatting import percent
from lab.schools.drawing import draw
from lab.schools.links import new_links


def context(request: HttpRequest, detail: Mapping[str, Any]) -> dict[str, Any]:
    groups = [group["name"] for group in detail["groups"]]
    links = new_links(detail)
    return {
        "map": draw(detail),
        "is_located": detail["is_located"],
        "is_targeted": detail["is_targeted"],
        "is_per_group": any(link.group for link in links),
        "links": links,
        "links_wanted": detail["links_wanted"],
        "groups": detail["groups"],
        "schools": [
            {
                "name": school["name"],
                "neighbourhood": detail["nodes"][school["node"]]["name"],
                "capacity": school["capacity"],
                "pupils": round(sum(school["enrolled"][-1])),
                "shares": list(zip(groups, _changes(*school["enrolled"]), strict=True)),
            }
            for school in detail["schools"]
        ],
    }


def _changes(first: Sequence[float], last: Sequence[float]) -> list[str]:
    return [
        _("%(before)s to %(after)s") % {"before": before, "after": after}
        for before, after in zip(_shares(first), _shares(last), strict=True)
    ]


def _shares(counts: Sequence[float]) -> list[str]:
    total = sum(counts)
    return [percent(n / total) if total else _("empty") for n in counts]
