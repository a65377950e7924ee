"""From the time on the wall to UTC, through the nights on which the clocks change."""

from datetime import UTC, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from comfort.engine.readings.stamps import DAY

type Seconds = NDArray[np.int64]

_QUARTER = 900  # Clocks change on a quarter of an hour.


def to_utc(wall: Seconds, clock: ZoneInfo) -> tuple[Seconds, NDArray[np.bool_]]:
    """One logger's times in the file's order, and which of them cannot be placed.

    Those are times that the clocks skipped, and times that they showed twice unless the file goes
    through that hour exactly twice.
    """
    quarters, which = np.unique(wall // _QUARTER, return_inverse=True)
    known = _offsets_of(clock)
    for quarter in set(quarters.tolist()).difference(known):
        known[quarter] = _offsets(quarter * _QUARTER, clock)
    before, after = np.array([known[q] for q in quarters.tolist()]).reshape(-1, 2)[which].T
    moments, unclear = wall - before, before != after
    twice = np.flatnonzero(before > after)
    if np.sign(np.diff(wall)).sum() < 0:  # Newest first.
        twice = twice[::-1]
    # The repeated hour can be the last before midnight, but never spans it.
    for night in np.unique(wall[twice] // DAY):
        rows = twice[wall[twice] // DAY == night]
        steps_back = np.flatnonzero(np.diff(wall[rows]) <= 0)
        if len(steps_back) == 1:
            second = rows[steps_back[0] + 1 :]
            moments[second] = wall[second] - after[second]
            unclear[rows] = False
    return moments, unclear


def fixed_offsets(wall: int, clock: ZoneInfo) -> tuple[int, int]:
    """Winter's and summer's seconds ahead of UTC, from a time inside a change."""
    winter, summer = sorted(_offsets(wall, clock))
    return winter, summer


def on_the_wall(wall: int) -> datetime:
    return datetime.fromtimestamp(wall, UTC).replace(tzinfo=None)


@lru_cache(maxsize=1)
def _offsets_of(clock: ZoneInfo) -> dict[int, tuple[int, int]]:
    """By quarter of an hour, filled as they are needed: every zone of a file has the same."""
    return {}


def _offsets(wall: int, clock: ZoneInfo) -> tuple[int, int]:
    local = on_the_wall(wall).replace(tzinfo=clock)
    return wall - int(local.timestamp()), wall - int(local.replace(fold=1).timestamp())
