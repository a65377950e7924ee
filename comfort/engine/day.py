"""Every option of every zone in every open hour of one day."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from comfort.engine import energy
from comfort.engine.planning import GRID, Floats, Point
from comfort.engine.wishes import LEVELS, Wishes


@dataclass(frozen=True)
class Room:
    area: float
    lowest: float
    highest: float
    wishes: Wishes


class Day:
    """`discomfort` (person-hours) and `energy` (kWh) are arrays of cells by options.

    An option outside a room's safe limits does not exist, so no price can choose one.
    """

    def __init__(self, rooms: Sequence[Room], hours: range, outside: Floats) -> None:
        shape = len(rooms), len(hours), len(GRID), len(LEVELS)
        discomfort, used = np.empty(shape), np.empty(shape)
        self._shape = shape
        self._set_points = np.array([GRID.clip(room.lowest, room.highest) for room in rooms])
        self.person_hours = float(sum(room.wishes.size[hours].sum() for room in rooms))
        for index, (room, safe) in enumerate(zip(rooms, self._set_points, strict=True)):
            wishes = room.wishes
            warmth = np.array([np.interp(safe, GRID, curve) for curve in wishes.warmth[hours]])
            each = warmth[:, :, None] + wishes.air[hours][:, None, :]
            discomfort[index] = wishes.size[hours][:, None, None] * each
            used[index] = energy.kilowatts(safe[:, None], LEVELS, outside[:, None, None], room.area)
        self.discomfort = discomfort.reshape(-1, len(GRID) * len(LEVELS))
        self.energy = used.reshape(self.discomfort.shape)

    def settings(self, point: Point) -> list[list[tuple[float, int]]]:
        """The set-point and level of ventilation, by room and hour."""
        steps, levels = np.divmod(point.choices.reshape(self._shape[:2]), len(LEVELS))
        return [
            list(zip(safe[step].tolist(), level.tolist(), strict=True))
            for safe, step, level in zip(self._set_points, steps, levels, strict=True)
        ]

    def comfort(self, point: Point) -> float:
        return 1 - point.discomfort / self.person_hours
