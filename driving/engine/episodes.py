"""One crossing from start to end: the replay that the site, the studies and the tests all use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from driving.engine import street
from driving.engine.levels import Levels
from driving.engine.pedestrians import walker
from driving.engine.policies import policy
from driving.engine.street import Outcome, State


@dataclass(frozen=True)
class Episode:
    """`actions[i]` and `walks[i]` lead from `states[i]` to `states[i + 1]`, a tick later."""

    levels: Levels
    seed: int
    states: tuple[State, ...]

    @property
    def actions(self) -> tuple[int, ...]:
        return tuple(state.action for state in self.states[1:])

    @property
    def walks(self) -> tuple[int, ...]:
        return tuple(state.walk for state in self.states[1:])

    @property
    def outcome(self) -> Outcome:
        return street.outcome(self.states[-1])

    @property
    def least_distance(self) -> float:
        """Metres between the walker and the car's body, at their nearest."""
        return 0.0 if self.outcome is Outcome.COLLIDED else min(map(street.gap, self.states)) / 100

    @property
    def mean_speed(self) -> float:
        """Metres a second."""
        return fmean(state.speed for state in self.states[1:]) / 100

    @property
    def mean_distance(self) -> float:
        """Metres to the goal."""
        return fmean(map(street.distance_to_goal, self.states[1:])) / 100

    @property
    def mean_steering(self) -> float:
        """Radians of change in heading, each tick."""
        return fmean(abs(b.heading - a.heading) for a, b in pairwise(self.states)) / 100


def play(levels: Levels, seed: int, walks: Sequence[int]) -> Episode:
    """Replay one walk for each tick, until the crossing ends or the walks run out.

    Too few walks leave the outcome `RUNNING`; with too many, `Episode.walks` is the shorter.
    """
    if not all(type(walk) is int and 0 <= walk < len(street.WALKS) for walk in walks):
        raise ValueError(f"A walk is a whole number from 0 to {len(street.WALKS) - 1}.")
    return _run(levels, seed, lambda state: walks[state.tick], len(walks))


def simulate(levels: Levels, seed: int) -> Episode:
    """A crossing by the simulated walker of this seed."""
    return _run(levels, seed, walker(seed).__call__, street.MAX_TICKS)


def _run(levels: Levels, seed: int, walk: Callable[[State], int], ticks: int) -> Episode:
    car = policy(levels)
    state = street.start(seed)
    states = [state]
    while state.tick < ticks and street.outcome(state) is Outcome.RUNNING:
        action = car.act(state) if street.chooses(state) else state.action
        state = street.step(state, action, walk(state))
        states.append(state)
    return Episode(levels, seed, tuple(states))
