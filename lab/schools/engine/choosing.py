"""How pupils rank schools, how a lottery seats them, and how segregated the result is."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lab.schools.engine.network import Floats, Ints

type Ranks = NDArray[np.int16]


def nearness(times: Floats) -> Floats:
    """In each row, 1 for the nearest school and 0 for the farthest. All are 1 if none differs."""
    least, most = times.min(axis=1, keepdims=True), times.max(axis=1, keepdims=True)
    scaled: Floats = np.divide(most - times, most - least, np.ones_like(times), where=most > least)
    return scaled


def appeal(own_share: Floats, ideal: Floats, uniform_appeal: float) -> Floats:
    """It rises from 0 to 1 at the ideal share, then falls to `uniform_appeal` at a share of 1."""
    with np.errstate(divide="ignore", invalid="ignore"):  # In the branch that is not taken.
        beyond = 1 - (1 - uniform_appeal) * (own_share - ideal) / (1 - ideal)
        return np.where(own_share > ideal, beyond, np.where(ideal > 0, own_share / ideal, 1))


def utility(mix: Floats, near: Floats, alpha: float, form: str) -> Floats:
    combined = (
        alpha * mix + (1 - alpha) * near if form == "sum" else mix**alpha * near ** (1 - alpha)
    )
    # So that rounding errors do not settle ties.
    return np.round(combined, 12)


def serial_dictatorship(
    queue: Iterable[int], rankings: Sequence[Sequence[int]], capacities: Sequence[int]
) -> list[int]:
    """Each in the queue, named by their ranking's number, takes the best school with room."""
    room, tried, seats = list(capacities), [0] * len(rankings), []
    for kind in queue:
        ranking = rankings[kind]
        while not room[school := ranking[tried[kind]]]:
            tried[kind] += 1
        room[school] -= 1
        seats.append(school)
    return seats


def ranks(utilities: Floats) -> Ranks:
    """0 for the best in each row, and the same for equals. Small whole numbers sort quickly."""
    order = np.argsort(-utilities, axis=1)
    falling = np.take_along_axis(utilities, order, axis=1)
    steps = np.diff(falling, axis=1, prepend=falling[:, :1]) < 0
    ranked = np.empty(utilities.shape, np.int16)
    np.put_along_axis(ranked, order, steps.cumsum(axis=1, dtype=np.int16), axis=1)
    return ranked


def lottery(
    ranked: Ranks, kinds: Ints, capacities: Sequence[int], rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """Each pupil's kind and school. One drawn order of the schools settles everyone's ties."""
    order = rng.permutation(len(capacities))
    rankings = np.argsort(ranked.take(order, axis=1), axis=1, kind="stable")
    queue = rng.permutation(kinds)
    room = [capacities[school] for school in order]
    return queue, order[serial_dictatorship(queue.tolist(), [row.data for row in rankings], room)]


def dissimilarity(counts: Floats | Ints) -> float:
    """Of people by place and group. With two groups it is ½ Σ |a/A − b/B|.

    It is the number who must move for every place to have the city's mix, over the number who
    would have to if no groups shared a place.
    """
    total = counts.sum()
    shares = counts.sum(axis=0) / total
    even = np.outer(counts.sum(axis=1), shares)
    return float(np.abs(counts - even).sum() / (2 * total * (shares @ (1 - shares))))
