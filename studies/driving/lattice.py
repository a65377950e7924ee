"""The 125 settings as five stacked sheets, one for each steering level, with paths through them."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Any

from django.utils.formats import number_format

from driving.engine.levels import ALL_LEVELS, HIGHEST, LOWEST, NEUTRAL, Levels
from driving.engine.paths import Path

LEVELS = range(LOWEST, HIGHEST + 1)
MOST_MOVES = 60
"""More lines than this hide each other. The table has the same ones; the export has all."""


def signed(level: float, places: int = 0) -> str:
    text = number_format(f"{abs(level):.{places}f}")
    return text if not round(level, places) else ("+" if level > 0 else "−") + text


def named(levels: Levels) -> str:
    return " / ".join(map(signed, levels))


def drawing(paths: Sequence[Path]) -> dict[str, Any]:
    """For studies/driving/lattice.html. Numbers are text, so that none gets a decimal comma."""
    moves = Counter(move for path in paths for move in path.moves)
    rests = Counter(path.resting_place for path in paths)
    commonest = moves.most_common(MOST_MOVES)
    most_moves, most_rests = max(moves.values(), default=1), max(rests.values(), default=1)
    return {
        "sheets": [_sheet(steering) for steering in LEVELS],
        "speeds": [(signed(level), *_place(level, -2.5, -2)) for level in LEVELS],
        "points": [_place(*levels) for levels in ALL_LEVELS],
        "start": _place(*NEUTRAL),
        "lines": [
            (*_place(*start), *_place(*end), f"{1 + 3 * sqrt(count / most_moves):.1f}")
            for (start, end), count in commonest
        ],
        "rests": [(*_place(*at), f"{9 * sqrt(n / most_rests):.1f}") for at, n in rests.items()],
        "moves": [(named(start), named(end), count) for (start, end), count in commonest],
        "kinds_of_move": len(moves),
    }


def numbered(path: Path) -> list[tuple[str, str, str]]:
    """Beside each setting of one path, the first crossing that had it."""
    met = path.settings[: len(path.ratings)]
    return [(str(met.index(levels) + 1), *_place(*levels)) for levels in dict.fromkeys(met)]


def resting_tables(paths: Sequence[Path]) -> list[dict[str, Any]]:
    """For each steering level, people by position and speed, with a shade from 0 to 4."""
    rests = Counter(path.resting_place for path in paths)
    most = max(rests.values(), default=1)

    def row(position: int, steering: int) -> list[tuple[int, int]]:
        counts = (rests[Levels(speed, position, steering)] for speed in LEVELS)
        return [(count, -(-4 * count // most)) for count in counts]

    return [
        {
            "steering": signed(steering),
            "speeds": [signed(speed) for speed in LEVELS],
            "rows": [(signed(position), row(position, steering)) for position in LEVELS[::-1]],
        }
        for steering in LEVELS
    ]


def _sheet(steering: int) -> dict[str, Any]:
    corners = ((-2.5, -2.5), (2.5, -2.5), (2.5, 2.5), (-2.5, 2.5))
    return {
        "steering": signed(steering),
        "outline": " ".join(",".join(_place(*corner, steering)) for corner in corners),
        "label": _place(-2.5, 2.5, steering)[1],
        "positions": [(signed(level), *_place(2.5, level, steering)) for level in LEVELS[::2]],
    }


def _place(speed: float, position: float, steering: float) -> tuple[str, str]:
    return f"{176 + 38 * speed + 14 * position:.0f}", f"{272 - 16 * position - 100 * steering:.0f}"
