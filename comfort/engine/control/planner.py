"""The method that real buildings get: a plan each morning, from profiles and votes."""

from collections import deque

import numpy as np

from comfort.engine import energy, learning, planning
from comfort.engine.control import thermal
from comfort.engine.control.baselines import Method
from comfort.engine.control.environment import WEEK, Feedback, Indices, Observation, Profiles
from comfort.engine.control.tastes import Floats
from comfort.engine.stored_heat import Inertia

RECENT_DAYS = 10
NOTICEABLE = 1.0


class Listening(Method):
    """Spreads each person's asks over their week, and learns their taste from the answers.

    The dial is the price of a kilowatt-hour, in hours of one person's discomfort.
    """

    dials = tuple(sorted({0, 0.3, 1, 2, 4, 10, 30, planning.USUAL_PRICE}))
    usual_dial = planning.USUAL_PRICE

    def __init__(self, profiles: Profiles, dial: float, random: np.random.Generator) -> None:
        super().__init__(profiles, dial, random)
        self.grid = np.unique(planning.GRID.clip(profiles.lowest, profiles.highest))
        self.everyone = np.arange(len(profiles.zone))
        anchors = profiles.wishes.mean(axis=0)
        self._anchors = dict(enumerate(anchors.tolist()))
        self._shifts = profiles.wishes - anchors
        self._votes: list[tuple[int, float, int]] = []
        self._days = 0

    def set_points(self, slot: int, seen: Observation) -> Floats:
        if slot == 0:
            if self._days % WEEK == 0:
                self._asks = self._week_of_asks()
            self._asks_today = self._asks[self._days % WEEK]
            self._days += 1
            who, felt, wanted = np.reshape(self._votes, (-1, 3)).T
            votes = learning.Votes(who.astype(np.intp), felt, wanted)
            model = learning.fit(votes, self._anchors)
            self.ideals = model.ideal(self.everyone) + self._shifts
            chances = model.chances(self.everyone[:, None], self.grid - self._shifts[..., None])
            self.discomfort = (1 - chances[..., 1]) * self.profiles.usually_in[..., None]
            """Expected, by hour, person and set-point."""
            self.plan_day(seen)
        return self.choose(slot, seen)

    def plan_day(self, seen: Observation) -> None:
        raise NotImplementedError

    def choose(self, slot: int, seen: Observation) -> Floats:
        raise NotImplementedError

    def whom_to_ask(self, slot: int) -> Indices:
        return np.flatnonzero(self._asks_today[slot])

    def learn(self, slot: int, reached: Floats, used: Floats, feedback: Feedback) -> None:
        felt = feedback.temperatures - self._shifts[slot, feedback.people]
        self._votes += zip(feedback.people, felt, feedback.preferences, strict=True)

    def zone_discomfort(self, weights: Floats) -> Floats:
        """By hour, zone and set-point."""
        members = self.profiles.zone == np.arange(len(self.profiles.areas))[:, None]
        return np.asarray((members * weights) @ self.discomfort)

    def discomfort_at(self, slot: int, temperatures: Floats) -> Floats:
        """What each person is thought to feel, given their usual zone's temperature."""
        nearest = np.abs(self.grid - temperatures[:, None]).argmin(axis=1)
        return np.asarray(self.discomfort[slot, self.everyone, nearest[self.profiles.zone]])

    def _week_of_asks(self) -> np.ndarray:
        usually_in = np.tile(self.profiles.usually_in, (WEEK, 1))
        turns = (self.random.random(usually_in.shape) - usually_in).argsort(axis=0).argsort(axis=0)
        asks = usually_in & (turns < self.profiles.asks_a_week)
        return np.asarray(asks.reshape(WEEK, -1, len(self.everyone)))


class Planner(Listening):
    """A whole day at once, from a stated model of energy. It needs no meters."""

    def __init__(self, profiles: Profiles, dial: float, random: np.random.Generator) -> None:
        super().__init__(profiles, dial, random)
        self._bad_days: deque[Floats] = deque(maxlen=RECENT_DAYS)

    def plan_day(self, seen: Observation) -> None:
        profiles = self.profiles
        share = np.mean(self._bad_days, axis=0) if self._bad_days else 0.0
        discomfort = self.zone_discomfort(planning.weights(profiles.has_priority, share))
        outside = seen["forecast"][profiles.hours, None, None]
        power = energy.kilowatts(self.grid, thermal.VENTILATION, outside, profiles.areas[:, None])
        closed = np.delete(seen["forecast"], profiles.hours)
        inertia = Inertia(
            self.grid, profiles.areas, closed.sum() / max(len(closed), 1), len(closed)
        )
        chosen, _extra = inertia.choose((discomfort + self.dial * power).swapaxes(0, 1), self.dial)
        self._plan = self.grid[chosen].T
        missed = np.abs(self._plan[:, profiles.zone] - self.ideals) > NOTICEABLE
        hours_in = profiles.usually_in.sum(axis=0).clip(min=1)
        self._bad_days.append((missed & profiles.usually_in).sum(axis=0) / hours_in)
        self._heard_today = np.zeros((2, len(self.everyone)))

    def learn(self, slot: int, reached: Floats, used: Floats, feedback: Feedback) -> None:
        """A day is judged by a person's answers or, without any, by how far the plan missed."""
        super().learn(slot, reached, used, feedback)
        answers, unhappy = self._heard_today
        answers[feedback.people] += 1
        unhappy[feedback.people] += feedback.preferences != learning.NO_CHANGE
        np.divide(unhappy, answers, out=self._bad_days[-1], where=answers > 0)

    def choose(self, slot: int, seen: Observation) -> Floats:
        return np.asarray(self._plan[slot])
