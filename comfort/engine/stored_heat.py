"""Plans that pay for the heat a building stores.

Hours chosen one by one let the set-point jump about, and each jump heats or cools the whole room.
Here a change costs energy, and so does warming up after the night.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from comfort.engine import energy

type Floats = NDArray[np.float64]

STORED = 40.0
"""Watt-hours to warm a square metre of office by a degree."""
_TIE = 1e-6


def after_night(temperature: Floats, outside: float, hours: int) -> Floats:
    """With the plant and the fans off."""
    return outside + (temperature - outside) * float(np.exp(-energy.FABRIC_LOSS * hours / STORED))


@dataclass(frozen=True)
class Inertia:
    set_points: Floats
    areas: Floats
    night: float
    """The mean temperature outside while the building is closed."""
    closed_hours: int

    def choose(self, costs: Floats, price: float) -> tuple[NDArray[np.intp], Floats]:
        """The cheapest set-points, as places in `set_points`, and the extra kWh that they take.

        `costs` are by zone, hour and set-point: discomfort plus the price of steady energy, and
        infinite where unsafe. Both results are by zone and hour. Exact, by dynamic programming.
        """
        grid, zones = self.set_points, np.arange(len(costs))
        a_degree = STORED / energy.HEAT_PER_WATT * self.areas[:, None] / 1000
        warm_up = a_degree * np.abs(grid - after_night(grid, self.night, self.closed_hours))
        height = (price + _TIE) * a_degree * grid
        ahead = costs.astype(float)
        ahead[:, 0] += (price + _TIE) * warm_up
        for hour in reversed(range(costs.shape[1] - 1)):
            # The cheapest move down and up, each by a running minimum rather than by all pairs.
            later = ahead[:, hour + 1]
            down = np.minimum.accumulate(later - height, axis=1) + height
            up = np.minimum.accumulate((later + height)[:, ::-1], axis=1)[:, ::-1] - height
            ahead[:, hour] += np.minimum(down, up)
        path = [ahead[:, 0].argmin(axis=1)]
        for hour in range(1, costs.shape[1]):
            move = np.abs(height - height[zones, path[-1], None])
            path.append((ahead[:, hour] + move).argmin(axis=1))
        chosen = np.column_stack(path)
        changes = a_degree * np.abs(np.diff(grid[chosen], axis=1))
        return chosen, np.column_stack([warm_up[zones, path[0]], changes])
