"""A map of opinion on which each mark is five people or more, never one."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deliberation.engine.changes.polls import Poll
from deliberation.engine.measures import Floats
from foundation.privacy import SMALLEST_GROUP

MOST_MARKS = 24


def opinion_map(polls: Sequence[Poll], side_of: NDArray[np.int64]) -> dict[str, Any] | None:
    """Of one poll, or two of the same people. None if the answers do not differ.

    The axes are the first two principal components of all the answers together, over the options
    that every poll offered. Marks subdivide the sides, so all figures rest on one partition.
    """
    shared = [key for key in polls[0].options if key in polls[-1].options]
    marks = np.array(
        [poll.approvals[:, [poll.options.index(key) for key in shared]] for poll in polls], float
    )
    centred = marks - marks.mean(axis=(0, 1))
    if len(shared) < 2 or not centred.any():
        return None
    _, spread, directions = np.linalg.svd(centred.reshape(-1, len(shared)), full_matrices=False)
    # The sign of a component is arbitrary. Fixing it keeps the map from flipping.
    axes = np.array([axis * np.sign(axis[np.abs(axis).argmax()]) for axis in directions[:2]])
    places = centred @ axes.T
    least = max(SMALLEST_GROUP, -(-len(side_of) // MOST_MARKS))
    return {
        "explained": float((spread[:2] ** 2).sum() / (spread**2).sum()),
        "axes": [shared[axis.argmax()] for axis in axes],
        "marks": [
            {
                "side": side,
                "people": len(cell),
                "places": places[:, cell].mean(axis=1).round(2).tolist(),
            }
            for side in np.unique(side_of).tolist()
            for cell in _cells(np.flatnonzero(side_of == side), places[0], least)
        ],
    }


def _cells(people: NDArray[np.int64], places: Floats, least: int) -> Iterator[NDArray[np.int64]]:
    """Cut across the longer direction until no cell can make two of `least` people."""
    cells = len(people) // least
    if cells < 2:
        yield people
        return
    longer = places[people].var(axis=0).argmax()
    ordered = people[places[people, longer].argsort(kind="stable")]
    for part in np.split(ordered, [len(people) * (cells // 2) // cells]):
        yield from _cells(part, places, least)
