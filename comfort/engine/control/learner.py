"""Interactive, multi-objective reinforcement learning with a learned model.

The comfort side of the reward is learned from profiles and answers, and the energy side and the
floor's store of heat from its meters. The two stay apart until a price joins them, and each
morning's policy comes from value iteration over hour and temperature.
"""

import numpy as np
from numpy.typing import ArrayLike

from comfort.engine import energy, planning
from comfort.engine.control import thermal
from comfort.engine.control.environment import Feedback, Observation, Profiles
from comfort.engine.control.planner import Listening
from comfort.engine.control.tastes import Floats

FAIRNESS = 4.0
"""A person's weight is e to this times how far their mean discomfort is above everybody's."""


class HeatModel:
    """Watt-hours of heating or cooling for a square metre, as |a × rise + b × gap − c| + d.

    It starts from the steady model that plans use, which knows nothing of stored heat.
    """

    def __init__(self) -> None:
        steady = np.array([0, thermal.LOSS, energy.GAINS]) / energy.HEAT_PER_WATT
        self._prior = np.append(steady, thermal.FANS)
        self.coefficients = self._prior
        self.kept_overnight = 0.0
        """The share of the gap to the outside that is left by the morning."""
        self._hours: list[Floats] = []
        self._nights = np.zeros(2)

    def watt_hours(self, before: ArrayLike, after: ArrayLike, outside: float) -> Floats:
        stored, loss, gains, fans = self.coefficients
        heat = stored * np.subtract(after, before) + loss * np.subtract(before, outside) - gains
        return np.asarray(np.abs(heat) + fans)

    def see_hour(self, before: Floats, after: Floats, outside: float, used: Floats) -> None:
        self._hours.append(np.column_stack([after - before, before - outside, used]))

    def see_night(self, evening_gap: Floats, morning_gap: Floats) -> None:
        self._nights += (evening_gap @ morning_gap, evening_gap @ evening_gap)
        self.kept_overnight = float(np.clip(self._nights[0] / (self._nights[1] + 1e-6), 0, 1))

    def refit(self) -> None:
        """A meter does not say whether it heated or cooled, so guess and fit by turns."""
        if not self._hours:
            return
        rise, gap, used = np.concatenate(self._hours).T
        terms = np.column_stack([rise, gap, -np.ones(len(used))])
        pull = np.diag([0.01, 10, 1, 10])
        # A large move shows its own direction, which keeps the first guess from going astray.
        guess = np.append(max(self.coefficients[0], 5), self.coefficients[1:])
        for _round in range(4):
            signed = np.column_stack([terms * np.sign(terms @ guess[:3])[:, None], -terms[:, 2]])
            guess = np.linalg.solve(signed.T @ signed + pull, signed.T @ used + pull @ self._prior)
        self.coefficients = guess


def costs_to_go(discomfort: Floats, moves: Floats, at_end: Floats) -> Floats:
    """The least cost of choosing each set-point in each hour, that hour's move aside.

    `discomfort` is by hour, zone and set-point; `moves` by hour, zone, from and to; `at_end` by
    zone and the last set-point.
    """
    costs = np.empty_like(discomfort)
    for slot in reversed(range(len(discomfort))):
        costs[slot] = discomfort[slot] + at_end
        at_end = (moves[slot] + costs[slot][:, None, :]).min(axis=2)
    return costs


class Learner(Listening):
    def __init__(self, profiles: Profiles, dial: float, random: np.random.Generator) -> None:
        super().__init__(profiles, dial, random)
        self.heat = HeatModel()
        # Even at no price, a tie goes to less energy.
        self._prices = (dial + 1e-6) * profiles.areas / 1000
        self._endured = np.zeros(len(self.everyone))
        self._hours_in = np.zeros(len(self.everyone))
        self._evening_gap: Floats | None = None
        self._night = 0.0

    def plan_day(self, seen: Observation) -> None:
        heat, grid, outside = self.heat, self.grid, seen["forecast"][self.profiles.hours]
        if self._evening_gap is not None:
            heat.see_night(self._evening_gap, seen["temperature"] - self._night)
        heat.refit()
        closed = np.delete(seen["forecast"], self.profiles.hours)
        self._night = closed.mean() if len(closed) else outside[-1]

        self._today = self.zone_discomfort(self._weights())
        prices = self._prices[:, None, None]
        moves = np.array([prices * heat.watt_hours(grid[:, None], grid, out) for out in outside])
        # Heat left at closing is worth something, so tomorrow is planned too, as a day like today.
        tomorrow = costs_to_go(self._today, moves, np.zeros_like(self._today[0]))[0]
        morning = self._night + heat.kept_overnight * (grid - self._night)
        warming_up = prices * heat.watt_hours(morning[:, None], grid, outside[0])
        at_closing = (warming_up + tomorrow[:, None, :]).min(axis=2)
        self._costs = costs_to_go(self._today, moves, at_closing)

    def choose(self, slot: int, seen: Observation) -> Floats:
        self._before = seen["temperature"]
        self._outside = float(seen["forecast"][self.profiles.hours[slot]])
        move = self.heat.watt_hours(self._before[:, None], self.grid, self._outside)
        expected = self.by_zone(self.profiles.usually_in[slot].astype(float))
        surprise = seen["people"] / np.maximum(expected, 1) - 1
        costs = self._costs[slot] + surprise[:, None] * self._today[slot]
        return np.asarray(self.grid[(costs + self._prices[:, None] * move).argmin(axis=1)])

    def learn(self, slot: int, reached: Floats, used: Floats, feedback: Feedback) -> None:
        super().learn(slot, reached, used, feedback)
        self.heat.see_hour(self._before, reached, self._outside, 1000 * used / self.profiles.areas)
        self._endured += self.discomfort_at(slot, reached)
        self._hours_in += self.profiles.usually_in[slot]
        self._evening_gap = reached - self._night

    def _weights(self) -> Floats:
        owed = np.exp(FAIRNESS * self._endured / np.maximum(self._hours_in, 1))
        return np.asarray(planning.weights(self.profiles.has_priority, 0) * owed / owed.mean())
