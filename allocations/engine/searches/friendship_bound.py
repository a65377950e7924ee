"""A bound on any seating's friendship, where the linear one is nearly useless.

The matrix Y of who shares a table is symmetric and positive semidefinite. So adding any matrix
whose symmetric part is positive semidefinite to the likings can only raise a seating's total, and
giving each guest their best neighbours under the new likings is a bound. ADMM looks for an
addition that makes it low. The bound holds however far from converged that is.
"""

import math
import time

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from allocations.engine.searches.subsets import Scores

ROUNDS = 200

type Matrix = NDArray[np.float64]
type Pairs = list[tuple[int, int]]


def most_friendship(
    likings: Scores, seats: int, together: Pairs, apart: Pairs, deadline: float
) -> int:
    """`likings` is symmetric, and counts once for each pair. `seats` is of the largest table."""
    low, high = np.eye(len(likings)), np.ones(likings.shape)
    for limits, value, pairs in ((low, 1, together), (high, 0, apart)):
        for one, other in pairs:
            limits[one, other] = limits[other, one] = value
    scale = max(float(np.abs(likings).max()), 1) / 2
    weights = likings / scale
    shared, addition = low, np.zeros(likings.shape)
    least = _best_neighbours(weights, seats, low, high)
    # Threads cost more than they give on matrices this small.
    with threadpool_limits(1):
        for _round in range(ROUNDS):
            if time.monotonic() > deadline:
                break
            rest = _within_seats(shared + addition + weights, seats, low, high) - addition
            values, vectors = np.linalg.eigh((rest + rest.T) / 2)
            shared = vectors * np.maximum(values, 0) @ vectors.T
            addition = shared - rest
            least = min(least, _best_neighbours(weights + addition, seats, low, high))
    rounding = 1e-9 * likings.size
    return math.floor((least + rounding) * scale / 2)


def _best_neighbours(weights: Matrix, seats: int, low: Matrix, high: Matrix) -> float:
    free = -np.sort(-np.maximum(weights, 0) * (high > low), axis=1)
    has_seat = np.arange(len(weights)) < seats - low.sum(axis=1, keepdims=True)
    return float((weights * low).sum() + free[has_seat].sum())


def _within_seats(target: Matrix, seats: int, low: Matrix, high: Matrix) -> Matrix:
    """The nearest matrix within the limits whose rows add up to `seats` at most, by bisection."""
    small, large = np.zeros((len(target), 1)), np.maximum(target.max(axis=1, keepdims=True), 0)
    for _halving in range(16):
        middle = (small + large) / 2
        over = np.clip(target - middle, low, high).sum(axis=1, keepdims=True) > seats
        small, large = np.where(over, middle, small), np.where(over, large, middle)
    return np.clip(target - large, low, high)
