"""The best settings for every zone in every open hour of one day."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from comfort.engine import energy
from comfort.engine.planning import GRID, Floats, Point
from comfort.engine.stored_heat import Inertia
from comfort.engine.wishes import LEVELS, Wishes

_TIE = 1e-6


@dataclass(frozen=True)
class Room:
    area: float
    lowest: float
    highest: float
    wishes: Wishes


class Day:
    """`outside` is the temperature in each of the 24 hours, and `hours` are the open ones."""

    def __init__(self, rooms: Sequence[Room], hours: range, outside: Floats) -> None:
        safe = [GRID.clip(room.lowest, room.highest) for room in rooms]
        self._steps = steps = np.unique(safe)
        areas = np.array([room.area for room in rooms], float)
        closed = np.delete(outside, hours)
        self._inertia = Inertia(steps, areas, closed.sum() / max(len(closed), 1), len(closed))
        # Both are by room, hour, set-point and ventilation.
        self._energy = energy.kilowatts(
            steps[:, None], LEVELS, outside[hours][:, None, None], areas[:, None, None, None]
        )
        self._discomfort = np.empty(self._energy.shape)
        for table, room, allowed in zip(self._discomfort, rooms, safe, strict=True):
            wishes = room.wishes
            warmth = np.array([np.interp(steps, GRID, curve) for curve in wishes.warmth[hours]])
            each = warmth[:, :, None] + wishes.air[hours][:, None, :]
            table[:] = wishes.size[hours][:, None, None] * each
            table[:, ~np.isin(steps, allowed)] = np.inf  # So that no price can choose them.
        self._person_hours = float(sum(room.wishes.size[hours].sum() for room in rooms))

    def best(self, price: float) -> Point:
        """The plan with the least discomfort plus `price` times energy. Exact."""
        costs = self._discomfort + (price + _TIE) * self._energy
        steps, for_changes = self._inertia.choose(costs.min(axis=3), price)
        rooms, hours = np.indices(steps.shape)
        levels = costs[rooms, hours, steps].argmin(axis=2)
        taken = rooms, hours, steps, levels
        used = float(self._energy[taken].sum() + for_changes.sum())
        return Point(price, float(self._discomfort[taken].sum()), used, self._steps[steps], levels)

    def comfort(self, point: Point) -> float:
        return 1 - point.discomfort / self._person_hours
