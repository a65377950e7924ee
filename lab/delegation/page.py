"""The chains of one run, a picture for each period."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from lab.delegation.drawing import Layout


def context(request: HttpRequest, detail: Mapping[str, Any]) -> dict[str, Any]:
    layout = Layout(detail["levels"])
    return {
        "layout": layout,
        "all_agents": detail["agents"],
        "periods": [_period(layout, period) for period in detail["periods"]],
        "failure": detail["failure"],
    }


def _period(layout: Layout, period: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "first": period["first"],
        "last": period["last"],
        "percent": round(100 * period["success"]),
        "best_percent": round(100 * period["best_possible"]),
        "agents": layout.agents(period["failure"]),
        "lines": layout.lines(period["links"]),
        "links": [
            link | {"fails_percent": round(100 * period["failure"][link["partner"]])}
            for link in period["links"]
        ],
    }
