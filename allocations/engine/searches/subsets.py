"""The best way to split a few things among groups, by dynamic programming over subsets.

A subset is an index, whose bits are its members. Scores are whole numbers, so nothing is rounded.
"""

import numpy as np
from numpy.typing import NDArray

type Scores = NDArray[np.int64]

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
    subsets = np.arange(len(scores[0]))
    # earlier[g][S] is the most that the groups before g can make of exactly S.
    earlier = [np.where(subsets == 0, 0, NEVER), scores[0]]
    for own in scores[1:-1]:
        earlier.append(_merge(earlier[-1], own))
    split, left = [], int(subsets[-1])
    for group in reversed(range(len(scores))):
        parts = np.flatnonzero(subsets & ~left == 0)
        totals = scores[group][parts] + earlier[group][left ^ parts]
        if not allowed(totals).any():
            return None
        split.append(int(parts[np.argmax(totals)]))
        left ^= split[-1]
    return split[::-1]


def _merge(left: Scores, right: Scores) -> Scores:
    """For each subset, its best division between left and right.

    The 3ⁿ divisions are those of the high bits, looped over, times those of the low bits, which
    are laid out side by side.
    """
    things = len(left).bit_length() - 1
    width = 1 << min(things, 8)
    low = np.arange(width)
    pairs = np.argwhere(low[None, :] & ~low[:, None] == 0)
    whole, part = pairs[:, 0], pairs[:, 1]
    starts = np.searchsorted(whole, low)
    lefts: Scores = np.take(left.reshape(-1, width), part, axis=1)
    rights: Scores = np.take(right.reshape(-1, width), whole ^ part, axis=1)
    left_highs, right_highs = (
        set(np.flatnonzero(allowed(side.reshape(-1, width)).any(axis=1)).tolist())
        for side in (left, right)
    )
    merged = np.empty((len(lefts), width), np.int64)
    for high in range(len(lefts)):
        best = np.full(len(part), NEVER)
        for taken in left_highs:
            if taken & high == taken and high ^ taken in right_highs:
                np.maximum(best, lefts[taken] + rights[high ^ taken], out=best)
        merged[high] = np.maximum.reduceat(best, starts)
    return np.where(allowed(merged), merged, NEVER).ravel()
