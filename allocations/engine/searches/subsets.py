"""The best way to split a few things among groups, by dynamic programming over subsets.

A subset is an index, whose bits are its members. Scores are whole numbers, so nothing is rounded.
"""

import numpy as np
from numpy.typing import NDArray

type Scores = NDArray[np.int64]
type Half = tuple[Scores, list[Half]]

NEVER = -(2**61)
"""The score of what is not allowed. Two of them still fit in 64 bits."""
LARGEST = 2**58
"""Scores must add up to less than this."""


def allowed(scores: Scores) -> NDArray[np.bool_]:
    return scores > NEVER // 2


def members(things: int) -> Scores:
    """A row for each subset, and a column for each thing."""
    return np.arange(1 << things)[:, None] >> np.arange(things) & 1


def sums(weights: Scores) -> Scores:
    """Of every subset."""
    totals = np.zeros(1, np.int64)
    for weight in weights:
        totals = np.concatenate([totals, totals + weight])
    return totals


def best_split(scores: list[Scores]) -> list[int] | None:
    """A subset for each group, with each thing in one, for the most score. None if impossible."""
    sizes = np.bitwise_count(np.arange(len(scores[0]))).astype(np.int64)
    everything = len(sizes) - 1
    room = [int(sizes[allowed(own)].max(initial=0)) for own in scores]

    def split(groups: range) -> Half:
        if len(groups) == 1:
            return scores[groups[0]], []
        middle = len(groups) // 2
        halves = [split(groups[:middle]), split(groups[middle:])]
        inside = sum(room[group] for group in groups)
        needed = int(sizes[everything]) - (sum(room) - inside)
        wanted = range(max(needed, 0), min(inside, int(sizes[everything])) + 1)
        return _merge(halves[0][0], halves[1][0], sizes, wanted), halves

    def unwind(half: Half, subset: int) -> list[int]:
        if not half[1]:
            return [subset]
        left, right = half[1]
        parts = np.flatnonzero(np.arange(len(sizes)) & ~subset == 0)
        part = int(parts[np.argmax(left[0][parts] + right[0][subset ^ parts])])
        return unwind(left, part) + unwind(right, subset ^ part)

    top = split(range(len(scores)))
    return unwind(top, everything) if allowed(top[0])[everything] else None


def _merge(left: Scores, right: Scores, sizes: Scores, wanted: range) -> Scores:
    """For each subset of a wanted size, its best division between left and right."""
    merged = np.full(len(sizes), NEVER)
    things = int(sizes[-1])
    left_sizes, right_sizes = (np.unique(sizes[allowed(side)]) for side in (left, right))
    for size in wanted:
        subsets = np.flatnonzero(sizes == size)
        taken = sizes[: 1 << size]
        ways = np.flatnonzero(np.isin(taken, left_sizes) & np.isin(size - taken, right_sizes))
        if not len(ways):
            continue
        picks = (ways[:, None] >> np.arange(size) & 1).astype(np.float32)
        step = max(1, 50_000 // len(ways))
        for start in range(0, len(subsets), step):
            some = subsets[start : start + step]
            bits = np.nonzero(some[:, None] >> np.arange(things) & 1)[1].reshape(len(some), size)
            # Sums of distinct bits, which float32 holds exactly and multiplies quickly.
            parts = (picks @ (1 << bits).T.astype(np.float32)).astype(np.intp)
            merged[some] = (left[parts] + right[some ^ parts]).max(axis=0)
    merged[~allowed(merged)] = NEVER
    return merged
