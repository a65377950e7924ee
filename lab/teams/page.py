"""The teams of one run: who sat in them, a game of each, and what their votes foretold."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from lab.teams.drawing import board

TEAMS = {
    "diverse": _("Diverse team"),
    "uniform": _("Uniform team"),
    "alone": _("Best agent alone"),
    "recorded": _("Recorded team"),
}
METHODS = {
    "Sampler": _("Fills the board at random 64 times, and takes the cell whose owner won most."),
    "Pivot": _("Fills the board at random 64 times, and takes the cell that saves most losses."),
    "Pathfinder": _("Takes a cell on both sides’ shortest ways across."),
    "Circuit": _("Treats stones as wires, and takes the cell that carries most current."),
}


def context(request: HttpRequest, detail: Mapping[str, Any]) -> dict[str, Any]:
    is_hex = detail["task"] == "hex"
    teams = [_team(team, detail) for team in detail["teams"]]
    return {
        "is_hex": is_hex,
        "agents": [
            {"name": name, "strength": 100 * strength, "method": METHODS[name] if is_hex else ""}
            for name, strength in detail.get("strengths", [])
        ],
        "teams": teams,
        "voting_teams": [team for team in teams if team["predictions"]],
    }


def _team(team: Mapping[str, Any], detail: Mapping[str, Any]) -> dict[str, Any]:
    members, game = team["members"], detail.get("games", {}).get(team["kind"])
    return {
        **team,
        "title": TEAMS[team["kind"]],
        "board": game and board(game, detail["side"], members),
        "predictions": [
            _in_percent(found, "accuracy", "base_rate", "auc")
            for found in team.get("predictions", [])
        ],
        "backers": [
            _in_percent(subset, "success", "failure")
            | {"names": [members[seat] for seat in subset["seats"]]}
            for subset in team.get("backers", [])
        ],
    }


def _in_percent(row: Mapping[str, Any], *shares: str) -> dict[str, Any]:
    return {**row, **{key: 100 * row[key] for key in shares if row[key] is not None}}
