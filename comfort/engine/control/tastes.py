"""How simulated people really feel. No method of control is shown any of this.

It is on purpose not the ordinal model that the methods learn: comfort has a flat top and unequal
sides, tastes follow the weather and wander from day to day, and some answers are careless.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]

CLOTHING = 0.06
"""Degrees that the ideal rises for each degree of the day's mean outside, above 12 °C."""
MOOD, MOOD_KEPT = 0.4, 0.7
CARELESS = 0.05


@dataclass(frozen=True)
class Tastes:
    ideal: Floats
    """By day, hour and person."""
    ease: Floats
    """How far from the ideal a person notices nothing."""
    cold_reach: Floats
    warm_reach: Floats
    """How many degrees further their comfort takes to fall to nothing."""
    whims: Floats
    """What is added to the felt temperature in an answer, by day, hour and person."""

    @classmethod
    def behind(
        cls, wishes: Floats, day_means: Floats, misjudging: float, random: np.random.Generator
    ) -> "Tastes":
        """`wishes` are what people say, by hour and person."""
        days, people = len(day_means), wishes.shape[1]
        moods = random.normal(0, MOOD, (days, people))
        for day in range(1, days):
            moods[day] = MOOD_KEPT * moods[day - 1] + np.sqrt(1 - MOOD_KEPT**2) * moods[day]
        daily = moods + random.normal(0, misjudging, people) + CLOTHING * (day_means[:, None] - 12)
        ideal = wishes + daily[:, None, :]
        careless = random.random(ideal.shape) < CARELESS
        whims = np.where(
            careless, random.uniform(-10, 10, ideal.shape), random.normal(0, 0.7, ideal.shape)
        )
        ease, cold, warm = random.uniform((0.5, 2, 2.5), (1.5, 4, 5), (people, 3)).T
        return cls(ideal, ease, cold, warm, whims)

    def comfort(self, day: int, hour: int, temperature: Floats) -> Floats:
        """From 0 to 1, for each person at their own temperature."""
        gap = temperature - self.ideal[day, hour]
        reach = np.where(gap < 0, self.cold_reach, self.warm_reach)
        return np.asarray(np.clip(1 - (np.abs(gap) - self.ease) / reach, 0, 1))

    def answers(self, day: int, hour: int, temperature: Floats) -> NDArray[np.intp]:
        """−1 for warmer, 0 for no change, 1 for cooler. People speak up below 0.75 comfort."""
        gap = temperature - self.ideal[day, hour] + self.whims[day, hour]
        too_warm = gap > self.ease + self.warm_reach / 4
        too_cold = gap < -self.ease - self.cold_reach / 4
        return np.asarray(too_warm.astype(np.intp) - too_cold)
