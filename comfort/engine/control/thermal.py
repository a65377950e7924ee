"""The weather, and a zone as one lump that stores heat. Figures are per square metre."""

import numpy as np

from comfort.engine import energy
from comfort.engine.control.tastes import Floats
from comfort.engine.stored_heat import STORED

CLIMATE = {"winter": (4.0, 5.0), "spring": (13.0, 9.0), "summer": (24.0, 10.0)}
"""The usual mean of a day, and the gap between its low and high, in °C."""
MOST_POWER = 80.0
"""Watts of heating or cooling."""
VENTILATION = 1
"""It stays at medium: the action is the set-points alone."""
AIR_FLOW = energy.AIR_FLOWS[VENTILATION]
LOSS = energy.FABRIC_LOSS + AIR_FLOW * energy.AIR_HEAT * (1 - energy.HEAT_RECOVERED)
FANS = AIR_FLOW * energy.FAN_POWER
AREA_EACH = 12.0
BODY_HEAT = 75.0
MACHINES = 4.0
MOST_SUN = 12.0


def weather(season: str, days: int, random: np.random.Generator) -> Floats:
    """The temperature outside by day and hour of the clock, with warm and cold spells."""
    usual, swing = CLIMATE[season]
    spells = random.normal(0, 3, days)
    for day in range(1, days):
        spells[day] = 0.8 * spells[day - 1] + 0.6 * spells[day]
    means = usual + spells
    return np.array([energy.outdoors(range(24), m - swing / 2, m + swing / 2) for m in means])


def sunshine(days: int, zones: int, random: np.random.Generator) -> Floats:
    """Watts by day, hour of the clock and zone. Some zones face the sun more than others."""
    height = np.maximum(np.sin((np.arange(24) - 6) * np.pi / 12), 0)
    return MOST_SUN * random.random((days, 1, 1)) * height[:, None] * random.random(zones)


def open_hour(
    temperature: Floats, set_point: Floats, outside: float, gains: Floats, most_power: float
) -> tuple[Floats, Floats]:
    """The temperature an hour on, and the watt-hours of electricity that it took."""
    left_alone = temperature + (LOSS * (outside - temperature) + gains) / STORED
    heat = np.clip(STORED * (set_point - left_alone), -most_power, most_power)
    return left_alone + heat / STORED, np.abs(heat) / energy.HEAT_PER_WATT + FANS
