"""What a browser says of a crossing, checked by replaying it, and what is kept of it."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from driving.engine import street
from driving.engine.episodes import Episode, play
from driving.engine.levels import Levels
from driving.engine.street import Outcome, State
from foundation.messages import InputError

TICK_MS = 1000 // street.TICKS_PER_SECOND
MOST_FRAMES = 500 * street.MAX_TICKS // street.TICKS_PER_SECOND  # a screen of 500 Hz
_FRAME_DIGITS = 6


class Pose(NamedTuple):
    """A row of a stored track: metres, degrees and metres a second."""

    x: float
    y: float
    heading: float
    speed: float
    walker_x: float
    walker_y: float


def track_of(states: Iterable[State]) -> list[Pose]:
    return [
        Pose(
            state.x / 100,
            state.y / 100,
            round(math.degrees(state.heading / 100), 2),
            state.speed / 100,
            state.walker_x / 100,
            state.walker_y / 100,
        )
        for state in states
    ]


def digits_of(walks: Iterable[int]) -> str:
    return "".join(map(str, walks))


def ending_of(episode: Episode) -> str:
    """The last state, as the browser writes it."""
    return " ".join(map(str, episode.states[-1]))


def replayed(levels: Levels, seed: int, digits: str) -> Episode:
    """The crossing, whole or in part, with one digit of `street.WALKS` for each tick."""
    if len(digits) > street.MAX_TICKS:
        raise InputError(
            "The record has %(sent)s steps, and a crossing has at most %(most)s.",
            sent=len(digits),
            most=street.MAX_TICKS,
        )
    if not set(digits) <= set(digits_of(range(len(street.WALKS)))):
        raise InputError("The record has a move that a pedestrian cannot make.")
    episode = play(levels, seed, [int(digit) for digit in digits])
    if len(episode.walks) < len(digits):
        raise InputError("The record goes on after the crossing has ended.")
    return episode


def completed(levels: Levels, seed: int, digits: str, ending: str) -> Episode:
    """A whole crossing, which must end just where the browser saw it end."""
    episode = replayed(levels, seed, digits)
    if episode.outcome is Outcome.RUNNING:
        raise InputError("The record stops before the crossing has ended.")
    if ending != ending_of(episode):
        raise InputError("The record shows the car doing something that this car does not do.")
    return episode


def frames_in(text: str, *, ticks: int = 0) -> list[int]:
    """Milliseconds between pictures, which must add up to the time that `ticks` take."""
    words = text.split(maxsplit=MOST_FRAMES)
    if len(words) > MOST_FRAMES:
        raise InputError("The record has more than %(most)s pictures.", most=MOST_FRAMES)
    if not all(re.fullmatch(f"[0-9]{{1,{_FRAME_DIGITS}}}", word) for word in words):
        raise InputError("The record's picture times are not whole milliseconds.")
    frames = [int(word) for word in words]
    if sum(frames) < (ticks - 1) * TICK_MS:
        raise InputError("The record was played faster than a crossing can be.")
    return frames


def poses(rows: Iterable[Sequence[float]]) -> list[Pose]:
    return [Pose(*row) for row in rows]
