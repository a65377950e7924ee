"""A finished case's new links, by name."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from babel.lists import format_list
from django.utils.translation import gettext as _

from elections import formatting


@dataclass(frozen=True)
class NewLink:
    number: int
    round: int
    source: str
    target: str
    kilometres: float | None
    schools: str
    """Those that it was chosen for. A random link has none."""
    group: str

    @property
    def title(self) -> str:
        return _("%(source)s to %(target)s") % {"source": self.source, "target": self.target}

    @property
    def length(self) -> str:
        if self.kilometres is None:
            return ""
        return _("%(length)s km") % {"length": formatting.number(self.kilometres, 1)}


def schools_by_node(detail: Mapping[str, Any]) -> dict[int, str]:
    names = defaultdict(list)
    for school in detail["schools"]:
        names[school["node"]].append(school["name"])
    locale = formatting.reader_locale()
    return {node: format_list(here, locale=locale) for node, here in names.items()}


def new_links(detail: Mapping[str, Any]) -> list[NewLink]:
    schools = schools_by_node(detail) if detail["is_targeted"] else {}
    return [
        NewLink(
            number,
            link["round"],
            detail["nodes"][link["source"]]["name"],
            detail["nodes"][link["target"]]["name"],
            link["kilometres"],
            schools.get(link["source"], ""),
            "" if link["group"] is None else detail["groups"][link["group"]]["name"],
        )
        for number, link in enumerate(detail["links"], 1)
    ]
