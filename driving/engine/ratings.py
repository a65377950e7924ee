"""From three ratings of a crossing to the levels of the next car."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from driving.engine.levels import HIGHEST, Levels

type Scale = Literal["just_right", "bad_good"]

TERMS = ("speed", "position", "steering")
POINTS = range(-3, 4)


class Ratings(NamedTuple):
    """Each from -3 to 3, left to right on the page."""

    speed: int
    position: int
    steering: int


RAISING_SIDE: Mapping[str, tuple[int, int, int]] = {
    "just_right": (-1, -1, 1),  # Too slow, hung back, too jerky.
    "bad_good": (-1, -1, -1),
}
"""For each scale and term, the sign of the ratings that a higher level answers."""


def next_levels(levels: Levels, ratings: Ratings, scale: str) -> Levels:
    """A rating of 1 either way moves its level by one, and a stronger one by two."""
    if any(rating not in POINTS for rating in ratings):
        raise ValueError(f"Ratings are whole numbers from -3 to 3, not {tuple(ratings)}.")
    return Levels(
        *(
            within(getattr(levels, term) + side * within(rating, 2), HIGHEST)
            for term, rating, side in zip(TERMS, ratings, RAISING_SIDE[scale], strict=True)
        )
    )


def within(number: int, limit: int) -> int:
    return max(-limit, min(limit, number))
