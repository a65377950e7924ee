"""A finished game of Hex, as shapes and as a list of moves."""

import math
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from lab.teams.engine.hex.names import cell_name

RADIUS = 10
MARGIN = 22
# Clockwise from the top.
CORNERS = [
    (RADIUS * math.sin(turn * math.pi / 3), -RADIUS * math.cos(turn * math.pi / 3))
    for turn in range(6)
]


def board(game: Mapping[str, Any], side: int, members: Sequence[str]) -> dict[str, Any]:
    """The team placed the opening stone, so it has every second move."""
    played = {cell: number for number, cell in enumerate(game["cells"], 1)}
    last, along = side - 1, range(side)
    right, bottom = _centre(last, last)
    return {
        "won": game["won"],
        "size": f"0 0 {right + 14:.0f} {bottom + 14:.0f}",
        "cells": [
            _at(*divmod(cell, side))
            | {"outline": _path([divmod(cell, side)], range(6)), "number": played.get(cell)}
            for cell in range(side**2)
        ],
        "team_edges": [
            _path([(0, column) for column in along], (5, 0, 1)),
            _path([(last, column) for column in along], (4, 3, 2)),
        ],
        "labels": [_at(-1.15, n) | {"text": ascii_lowercase[n]} for n in along]
        + [_at(n, -0.9) | {"text": n + 1} for n in along],
        "moves": [_move(game, number, side, members) for number in played.values()],
    }


def _move(
    game: Mapping[str, Any], number: int, side: int, members: Sequence[str]
) -> dict[str, Any]:
    move = {"number": number, "cell": cell_name(game["cells"][number - 1], side)}
    if number == 1 or number % 2 == 0:
        return move
    votes = [cell_name(cell, side) for cell in game["votes"][number // 2 - 1]]
    return move | {"votes": list(zip(members, votes, strict=True))}


def _centre(row: float, column: float) -> tuple[float, float]:
    return MARGIN + RADIUS * math.sqrt(3) * (column + row / 2), MARGIN + 1.5 * RADIUS * row


def _at(row: float, column: float) -> dict[str, Any]:
    """As text, which a template does not localise."""
    x, y = _centre(row, column)
    return {"x": f"{x:.1f}", "y": f"{y:.1f}"}


def _path(cells: Sequence[tuple[int, int]], corners: Sequence[int]) -> str:
    return " ".join(
        f"{x + CORNERS[corner][0]:.1f},{y + CORNERS[corner][1]:.1f}"
        for x, y in (_centre(*cell) for cell in cells)
        for corner in corners
    )
