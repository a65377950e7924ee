"""What a case's page shows of the city: its map, the new links, the groups and the schools."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from elections.formatting import percent
from foundation.messages import Message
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
        "hub": _hub(detail),
        "notes": [Message(**note).render(_) for note in detail["notes"]],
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


def _hub(detail: Mapping[str, Any]) -> dict[str, Any] | None:
    """The neighbourhood where most of the new links meet, if there is one."""
    ends = Counter(link[end] for link in detail["links"] for end in ("source", "target"))
    for node, count in ends.most_common(1):
        if count > max(2, len(detail["links"]) / 2):
            place = detail["nodes"][node]
            return {"name": place["name"], "links": count, "is_empty": not any(place["pupils"])}
    return None


def _changes(first: Sequence[float], last: Sequence[float]) -> list[str]:
    return [
        _("%(before)s to %(after)s") % {"before": before, "after": after}
        for before, after in zip(_shares(first), _shares(last), strict=True)
    ]


def _shares(counts: Sequence[float]) -> list[str]:
    total = sum(counts)
    return [percent(n / total) if total else _("empty") for n in counts]
