"""The trade between discomfort and energy, on plain arrays.

A price is how many hours of one person's discomfort a kilowatt-hour is worth.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]

GRID = np.arange(10, 35.25, 0.5)
"""The set-points that are tried, in °C."""
USUAL_PRICE = 1.0
PRICES = (0.0, *(float(f"{price:.3g}") for price in np.geomspace(0.01, 1000, 101)), 1e6)
PRIORITY = 3.0
CARRY_OVER = 2.0
_TIE = 1e-9


@dataclass(frozen=True)
class Point:
    price: float
    discomfort: float
    energy: float
    set_points: Floats
    ventilation: NDArray[np.intp]
    """Both by zone and hour."""

    def settings(self) -> list[list[tuple[float, int]]]:
        rows = zip(self.set_points.tolist(), self.ventilation.tolist(), strict=True)
        return [list(zip(*row, strict=True)) for row in rows]


def weights(has_priority: ArrayLike, uncomfortable: ArrayLike) -> Floats:
    """How much each person counts, given the share of recent days that they were uncomfortable."""
    owed = 1 + CARRY_OVER * np.clip(np.asarray(uncomfortable, float), 0, 1)
    return np.asarray(np.where(np.asarray(has_priority, bool), PRIORITY, 1.0) * owed)


def frontier(best: Callable[[float], Point], prices: Sequence[float] = PRICES) -> list[Point]:
    """The distinct best plans, from the most comfortable to the most frugal.

    No plan at all has both less discomfort and less energy than one of these.
    """
    points: list[Point] = []
    for price in sorted(prices):
        point = best(price)
        if not points or point.energy < points[-1].energy - _TIE:
            points.append(point)
    return points


def spread(points: Sequence[Point], most: int) -> list[Point]:
    """A few points at even steps along a frontier, with both of its ends."""
    if len(points) <= most:
        return list(points)
    places = np.array([(point.discomfort, point.energy) for point in points])
    steps = np.diff(places, axis=0) / np.maximum(np.ptp(places, axis=0), _TIE)
    along = np.concatenate([[0], np.cumsum(np.hypot(*steps.T))])
    nearest = np.abs(along - np.linspace(0, along[-1], most)[:, None]).argmin(axis=1)
    return [points[index] for index in np.unique(nearest)]
