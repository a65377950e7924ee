"""The street as a gymnasium environment. One step is one choice of the car: four ticks."""

from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from driving.engine import street
from driving.engine.levels import EXPONENTS, NEUTRAL, Levels
from driving.engine.pedestrians import walker
from driving.engine.reward import reward
from driving.engine.street import Outcome, State

type Observation = NDArray[np.int64]

_FAR_WALL = street.ROAD_WIDTH + street.PAVEMENT_WIDTH
_LEAST = State(0, 0, -street.MAX_HEADING, 0, 0, 0, -street.PAVEMENT_WIDTH, 0, 0)
_MOST = State(
    x=street.STREET_LENGTH,
    y=street.ROAD_WIDTH,
    heading=street.MAX_HEADING,
    speed=street.MAX_SPEED,
    action=len(street.ACTIONS) - 1,
    walker_x=street.STREET_LENGTH,
    walker_y=_FAR_WALL,
    walk=len(street.WALKS) - 1,
    tick=street.MAX_TICKS,
)


def state_of(observation: Observation) -> State:
    """An observation is the fields of a `State`, in order."""
    return State(*observation.tolist())


class StreetEnv(gymnasium.Env[Observation, int]):
    """`reset(seed=n)` sets up the street and the walker of `simulate(levels, n)`."""

    def __init__(self, levels: Levels = NEUTRAL) -> None:
        self.exponents = tuple(EXPONENTS[level] for level in levels)
        self.observation_space = spaces.Box(np.array(_LEAST), np.array(_MOST), dtype=np.int64)
        self.action_space = cast("spaces.Space[int]", spaces.Discrete(len(street.ACTIONS)))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**31))
        self.state, self.walker = street.start(seed), walker(seed)
        return np.array(self.state), {"outcome": Outcome.RUNNING}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"An action is a whole number from 0 to {len(street.ACTIONS) - 1}.")
        before = self.state
        for _ in range(street.TICKS_PER_CHOICE):
            self.state = street.step(self.state, int(action), self.walker(self.state))
            outcome = street.outcome(self.state)
            if outcome is not Outcome.RUNNING:
                break
        return (
            np.array(self.state),
            reward(before, self.state, self.exponents),
            outcome in (Outcome.ARRIVED, Outcome.COLLIDED),
            outcome is Outcome.TIMED_OUT,
            {"outcome": outcome},
        )
