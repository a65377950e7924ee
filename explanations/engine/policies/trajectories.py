"""Episodes as a discretiser sees them, and recording them from a gymnasium environment."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from explanations.engine.policies.discretisers import Action, Situation
from foundation.messages import InputError, _

if TYPE_CHECKING:
    import gymnasium

type Policy = Callable[[Any], Any]
"""From an observation to an action."""

MAX_STEPS = 100_000


@dataclass(frozen=True)
class Trajectory:
    situations: tuple[Situation, ...]
    """One before each action, and one after the last where that is known."""
    actions: tuple[Action, ...]
    reward: float = 0.0
    info: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """What the environment said of the last step."""


def record(
    env: "gymnasium.Env[Any, Any]",
    policy: Policy,
    discretiser: Callable[[Any], Situation],
    episodes: int,
    seed: int = 0,
) -> Iterator[Trajectory]:
    """Play episodes one at a time. They are reset with `seed`, `seed + 1` and so on."""
    for episode_seed in range(seed, seed + episodes):
        observation, _info = env.reset(seed=episode_seed)
        situations, actions, total = [discretiser(observation)], [], 0.0
        for _step in range(MAX_STEPS):
            action = policy(observation)
            observation, reward, terminated, truncated, info = env.step(action)
            situations.append(discretiser(observation))
            actions.append(plain_action(action))
            total += float(reward)
            if terminated or truncated:
                break
        else:
            raise InputError(
                _("An episode did not end in %(steps)s steps. Give the environment a time limit."),
                steps=MAX_STEPS,
            )
        yield Trajectory(tuple(situations), tuple(actions), total, info)


def plain_action(action: Any) -> Action:
    """numpy's numbers and arrays as Python's numbers and tuples, which can be counted."""
    plain = action.tolist() if isinstance(action, np.ndarray | np.generic) else action
    return tuple(map(plain_action, plain)) if isinstance(plain, list | tuple) else plain
