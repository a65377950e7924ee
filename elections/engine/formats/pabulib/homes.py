"""Ballots grouped by where their voters live, in groups large enough to hide in."""

from collections import Counter

import numpy as np

from elections.engine.formats.pabulib.marks import Marks
from elections.engine.profile import Ballots
from foundation.privacy import partition

MAX_DISTRICTS = 60
MAX_NAME_LENGTH = 100
NOT_STATED = ("", "none", "null", "nan", "na", "n/a", "unknown", "-")


def ballots_by_home(marks: Marks, homes: list[tuple[str, int]]) -> dict[str, Ballots]:
    """`homes` has each voter's district and the place of their ballot in `marks`."""
    names = _names(Counter(home for home, _place in homes))
    named = partition(Counter(names[home] for home, _place in homes), MAX_DISTRICTS).named
    places: dict[str, list[int]] = {name: [] for name in (*named, "")}
    for home, place in homes:
        places.get(names[home], places[""]).append(place)
    groups = {name: _ballots_at(marks, found) for name, found in places.items() if found}
    return groups if len(groups) > 1 else {}


def _names(spellings: Counter[str]) -> dict[str, str]:
    """Each spelling's district, written as most of its voters have it."""
    usual = dict.fromkeys(NOT_STATED, "")
    names = {}
    for spelling, _voters in spellings.most_common():
        tidy = " ".join(spelling.split())[:MAX_NAME_LENGTH]
        names[spelling] = usual.setdefault(tidy.casefold(), tidy)
    return names


def _ballots_at(marks: Marks, places: list[int]) -> Ballots:
    weights = np.bincount(places, minlength=len(marks.lengths))
    cast = weights > 0
    kept = cast[marks.rows]
    points = None if marks.points is None else marks.points[kept]
    return Ballots.from_rows(marks.lengths[cast], marks.choices[kept], points, weights[cast])
