"""Agents that act from an explanation alone, and how well they do beside the original."""

import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from explanations.engine.policies.discretisers import Action, Discretiser, Situation
from explanations.engine.policies.graph import PolicyGraph
from explanations.engine.policies.neighbours import Neighbours
from explanations.engine.policies.trajectories import Trajectory, record
from explanations.engine.policies.trees import Tree
from foundation.intervals import margin

if TYPE_CHECKING:
    import gymnasium


class GreedyAgent:
    """Does what was done most often. Like the other agents it is a policy: call it to act."""

    def __init__(self, graph: PolicyGraph, discretiser: Discretiser) -> None:
        self.graph, self.discretiser = graph, discretiser
        self._neighbours = Neighbours(discretiser, graph.visits)
        self._nearest = {situation: situation for situation in graph.choices}

    def __call__(self, observation: Any) -> Action:
        return self.choose(self.discretiser(observation))

    def choose(self, situation: Situation) -> Action:
        return self.graph.usual_action(self._known(situation))

    def _known(self, situation: Situation) -> Situation:
        if situation not in self._nearest:
            self._nearest[situation] = self._neighbours.nearest(situation)
        return self._nearest[situation]


class SamplingAgent(GreedyAgent):
    """Draws each action as often as it was taken."""

    def __init__(self, graph: PolicyGraph, discretiser: Discretiser, seed: int = 0) -> None:
        super().__init__(graph, discretiser)
        self._random = random.Random(seed)

    def choose(self, situation: Situation) -> Action:
        done = self.graph.choices[self._known(situation)]
        return self._random.choices(list(done), list(done.values()))[0]


class TreeAgent(GreedyAgent):
    def __init__(self, graph: PolicyGraph, discretiser: Discretiser, tree: Tree) -> None:
        super().__init__(graph, discretiser)
        self.tree = tree

    def choose(self, situation: Situation) -> Action:
        return self.tree.leaf(self.discretiser.named(situation)).action


@dataclass(frozen=True)
class Fidelity:
    agreement: float
    """The share of the original's steps at which the agent would have done the same."""
    reward: float
    difference: float
    """From the original's mean reward on the same seeds."""
    margin: float
    """Half the width of that difference's 95% interval."""
    unseen: float
    """The share of its own steps that began in a situation which the graph does not have."""


def agreement(agent: GreedyAgent, original: Sequence[Trajectory]) -> float:
    return statistics.fmean(
        agent.choose(situation) == action
        for episode in original
        for situation, action in zip(episode.situations, episode.actions, strict=False)
    )


def try_out(
    env: "gymnasium.Env[Any, Any]", agent: GreedyAgent, original: Sequence[Trajectory], seed: int
) -> tuple[Fidelity, list[Trajectory]]:
    """Let the agent play the episodes, two or more, that `original` recorded from this seed."""
    played = list(record(env, agent, agent.discretiser, len(original), seed))
    gaps = [own.reward - other.reward for own, other in zip(played, original, strict=True)]
    fidelity = Fidelity(
        agreement=agreement(agent, original),
        reward=statistics.fmean(episode.reward for episode in played),
        difference=statistics.fmean(gaps),
        margin=margin(statistics.stdev(gaps), len(gaps)),
        unseen=statistics.fmean(
            situation not in agent.graph.choices
            for episode in played
            for situation in episode.situations[:-1]
        ),
    )
    return fidelity, played
