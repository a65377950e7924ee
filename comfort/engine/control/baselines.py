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

    dials = (0, 0.5, 1, 2, 4)

    def set_points(self, slot: int, seen: Observation) -> Floats:
        wanted = self.wanted(slot)
        needs_no_heat = seen["forecast"].mean() + energy.GAINS / thermal.LOSS
        return np.asarray(np.clip(needs_no_heat, wanted - self.dial, wanted + self.dial))

    def wanted(self, slot: int) -> Floats:
        return np.full(len(self.profiles.areas), FIXED)


class MeanWish(Fixed):
    """The mean of the wishes of those usually in a zone at that hour, or else of all its people."""

    def wanted(self, slot: int) -> Floats:
        usually_in = self.profiles.usually_in[slot].astype(float)
        counted = np.where(self.by_zone(usually_in)[self.profiles.zone] > 0, usually_in, 1.0)
        return self.by_zone(counted * self.profiles.wishes[slot]) / self.by_zone(counted)
