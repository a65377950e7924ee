"""What a method of control is, and the two that learn nothing."""

import numpy as np

from comfort.engine import energy
from comfort.engine.control import thermal
from comfort.engine.control.environment import Feedback, Indices, Observation, Profiles
from comfort.engine.control.tastes import Floats

FIXED = 22.0


class Method:
    """It sees profiles, sensors, meters and the answers to its questions, never true comfort."""

    dials: tuple[float, ...]
    """Its settings, from the most comfortable to the most frugal."""
    usual_dial: float = 0

    def __init__(self, profiles: Profiles, dial: float, random: np.random.Generator) -> None:
        self.profiles, self.dial, self.random = profiles, dial, random

    def set_points(self, slot: int, seen: Observation) -> Floats:
        raise NotImplementedError

    def whom_to_ask(self, slot: int) -> Indices:
        return np.array([], np.intp)

    def learn(self, slot: int, reached: Floats, used: Floats, feedback: Feedback) -> None:
        """After each hour, with each zone's temperature and kilowatt-hours."""

    def by_zone(self, values: Floats) -> Floats:
        """Sums of a figure for each person."""
        sums = np.bincount(self.profiles.zone, values, len(self.profiles.areas))
        return np.asarray(sums, float)


class Fixed(Method):
    """22 °C. So that it too can save, the dial lets it give way to the weather by some degrees."""

    dials = (0, 0.5, 1, 2, 4, 8)

    def set_points(self, slot: int, seen: Observation) -> Floats:
        wanted = self.wanted()
        needs_no_heat = seen["forecast"].mean() + energy.GAINS / thermal.LOSS
        return np.asarray(np.clip(needs_no_heat, wanted - self.dial, wanted + self.dial))

    def wanted(self) -> Floats:
        return np.full(len(self.profiles.areas), FIXED)


class MeanWish(Fixed):
    """The mean of a zone's wishes over its people's hours. Held all day, as changes cost energy."""

    def wanted(self) -> Floats:
        hours_in = self.profiles.usually_in + 1e-9
        wishes = (hours_in * self.profiles.wishes).sum(axis=0)
        return self.by_zone(wishes) / self.by_zone(hours_in.sum(axis=0))
