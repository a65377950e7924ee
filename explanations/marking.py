"""How a result's ballots were marked, so that a made-up one can be marked the same way."""

from typing import Literal, TypedDict

import numpy as np

from elections.engine.profile import Profile
from elections.models import Contest, Kind


class Marking(TypedDict):
    kind: Literal["ticks", "points", "ranks"]
    most: int
    """The most points that one ballot gave one option."""
    top: int | None
    """Ranks: the points of a first choice. None where that is the length of its own ballot."""


def marking_in(contest: Contest) -> Marking:
    """Of a vote held here. A file does not say, so `marking_of` reads its ballots."""
    most = contest.most_for_one
    if contest.kind == Kind.RANKED:
        return Marking(kind="ranks", most=most, top=most)
    return Marking(kind="points" if contest.kind == Kind.POINTS else "ticks", most=most, top=None)


def marking_of(profile: Profile, *_rest: object) -> Marking:
    """Ranks are kept as points, and are known by going down in steps of one on every ballot."""
    if not profile.has_points:
        return Marking(kind="ticks", most=1, top=None)
    ballots = profile.ballots
    points, lengths = ballots.points.astype(np.int64), np.diff(ballots.starts)
    starts, lengths, most = ballots.starts[:-1][lengths > 0], lengths[lengths > 0], points.max()
    highest, lowest = np.maximum.reduceat(points, starts), np.minimum.reduceat(points, starts)
    all_differ = len(np.unique(ballots.rows * (most + 1) + points)) == len(points)
    if all_differ and lengths.max() > 1 and (highest - lowest + 1 == lengths).all():
        if (highest == most).all():
            return Marking(kind="ranks", most=int(most), top=int(most))
        if (lowest == 1).all():
            return Marking(kind="ranks", most=int(most), top=None)
    return Marking(kind="points", most=int(most), top=None)
