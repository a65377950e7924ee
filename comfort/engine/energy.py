"""A simple model of the electricity that a zone uses. Every figure from it is simulated.

The constants describe a plausible office with a heat pump, and no building in particular. They are
per square metre, so a figure says nothing about who was in.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

FABRIC_LOSS = 1.2
"""Watts through walls and windows, per m² of floor and degree between indoors and out."""
GAINS = 10.0
"""Watts per m² from people, lights and machines."""
AIR_FLOWS = (0.7, 1.2, 2.0)
"""Litres of fresh air a second per m², at low, medium and high ventilation."""
AIR_HEAT = 1.2
"""Joules to warm a litre of air by a degree."""
HEAT_RECOVERED = 0.5
FAN_POWER = 1.5
"""Watts per litre a second."""
HEAT_PER_WATT = 3.0
"""Of the heat pump, heating or cooling."""
WARMEST_HOUR = 15


def outdoors(hour: ArrayLike, low: float, high: float) -> NDArray[np.float64]:
    """The temperature outside at an hour of the day, as a wave from the low to the high."""
    wave = np.cos((np.asarray(hour, float) - WARMEST_HOUR) * np.pi / 12)
    return np.asarray((high + low) / 2 + (high - low) / 2 * wave)


def kilowatts(
    set_point: ArrayLike, ventilation: ArrayLike, outside: ArrayLike, area: ArrayLike
) -> NDArray[np.float64]:
    """The power that holds a zone steady at its set-point. The arguments broadcast."""
    flow = np.take(AIR_FLOWS, np.asarray(ventilation, int))
    loss = FABRIC_LOSS + flow * AIR_HEAT * (1 - HEAT_RECOVERED)
    heat = loss * (np.asarray(set_point, float) - np.asarray(outside, float)) - GAINS
    watts = np.abs(heat) / HEAT_PER_WATT + flow * FAN_POWER
    return np.asarray(watts * np.asarray(area, float) / 1000)
