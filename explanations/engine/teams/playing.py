"""Recording a PettingZoo environment, parallel or turn by turn, and going back into an episode."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from pettingzoo import AECEnv

from explanations.engine.policies.discretisers import Situation
from explanations.engine.policies.trajectories import MAX_STEPS, Trajectory, plain_action
from foundation.messages import InputError, _

type TeamPolicy = Callable[[Any, Any], Any]
"""From an agent and its observation to its action."""
type Reader = Callable[[Mapping[Any, Any]], Situation]
"""A discretiser of every agent's latest observation, by agent."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A point in an episode, which can be reached again by repeating what led to it."""

    situation: Situation
    before: "Moment | None" = None
    actions: Mapping[Any, Any] | None = None
    seed: int | None = None
    """Of the reset, or of the environment's fresh luck from these actions on."""
    reward: float = 0.0

    @property
    def path(self) -> list["Moment"]:
        moments = [self]
        while before := moments[-1].before:
            moments.append(before)
        return moments[::-1]

    @property
    def trajectory(self) -> Trajectory:
        """Its actions are tuples of (agent, action), and its reward is the sum of everyone's."""
        path = self.path
        return Trajectory(
            tuple(moment.situation for moment in path),
            tuple(
                tuple((agent, plain_action(action)) for agent, action in moment.actions.items())
                for moment in path
                if moment.actions is not None
            ),
            sum(moment.reward for moment in path),
        )


class Player:
    def __init__(self, env: Any, policy: TeamPolicy, discretiser: Reader) -> None:
        self.env, self.policy, self.discretiser = env, policy, discretiser
        self._takes_turns = isinstance(env, AECEnv)
        self._seen: dict[Any, Any] = {}

    def play(self, seed: int) -> Iterator[Moment]:
        """Each moment of a new episode, the first included."""
        self._reset(seed)
        yield (first := Moment(self.discretiser(self._seen), seed=seed))
        yield from self._go_on(first, None)

    def resume(self, moment: Moment, seed: int) -> Iterator[Moment]:
        """Another future for that moment: the same past, then new luck in `np_random`."""
        first, *later = moment.path
        self._reset(first.seed)
        for each in later:
            if self.env.agents:
                self._step(each.actions or {}, each.seed)
        if self.discretiser(self._seen) != moment.situation:
            raise InputError(
                _(
                    "The same seed and actions gave another episode, so it cannot be resumed. "
                    "Draw all of the environment’s chance from the seed that reset() is given."
                )
            )
        return self._go_on(moment, seed)

    def _go_on(self, moment: Moment, seed: int | None) -> Iterator[Moment]:
        for _step in range(MAX_STEPS):
            if not self.env.agents:
                return
            due = [self.env.agent_selection] if self._takes_turns else self.env.agents
            actions = {agent: self.policy(agent, self._seen[agent]) for agent in due}
            reward = self._step(actions, seed)
            moment, seed = Moment(self.discretiser(self._seen), moment, actions, seed, reward), None
            yield moment
        raise InputError(
            _("An episode did not end in %(steps)s steps. Give the environment a time limit."),
            steps=MAX_STEPS,
        )

    def _reset(self, seed: int | None) -> None:
        self._seen = {}
        started = self.env.reset(seed=seed)
        self._seen |= self._look_around() if self._takes_turns else started[0]

    def _step(self, actions: Mapping[Any, Any], seed: int | None) -> float:
        env = self.env
        if seed is not None:
            env.unwrapped.np_random = np.random.default_rng(seed)
        if not self._takes_turns:
            observations, rewards, *_ends = env.step(dict(actions))
            self._seen |= observations
            return float(sum(rewards.values()))
        env.step(*actions.values())
        reward = float(sum(env.rewards.values()))
        self._seen |= self._look_around()
        # An agent that has finished leaves by a turn with no action.
        while env.agents and any(env.last(observe=False)[2:4]):
            env.step(None)
        return reward

    def _look_around(self) -> dict[Any, Any]:
        return {agent: self.env.observe(agent) for agent in self.env.agents}


def record_team(
    env: Any, policy: TeamPolicy, discretiser: Reader, episodes: int, seed: int = 0
) -> Iterator[Trajectory]:
    """For a `PolicyGraph`. Episodes are reset with `seed`, `seed + 1` and so on."""
    player = Player(env, policy, discretiser)
    for episode_seed in range(seed, seed + episodes):
        *_earlier, last = player.play(episode_seed)
        yield last.trajectory
