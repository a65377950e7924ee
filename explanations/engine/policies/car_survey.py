"""Watching one of the 125 cars: its graph and tree under each discretiser, and their fidelity."""

import hashlib
import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from driving.engine import street
from driving.engine.levels import Levels
from driving.engine.policies import FINGERPRINT, policy
from explanations.engine.policies.agents import GreedyAgent, SamplingAgent, TreeAgent, try_out
from explanations.engine.policies.car import DISCRETISERS, FULLEST, as_seen
from explanations.engine.policies.discretisers import Discretiser
from explanations.engine.policies.graph import PolicyGraph
from explanations.engine.policies.trajectories import Trajectory, record
from explanations.engine.policies.trees import Tree, best_actions, fit_tree

EPISODES = 1500
TRIALS = 100
"""Further episodes, which the original and each agent play."""
METHOD = 2
"""Raise this when a cut or the stored form changes, so that the site surveys each car again."""


@dataclass(frozen=True)
class Findings:
    discretiser: Discretiser
    graph: PolicyGraph
    tree: Tree
    scores: Mapping[str, Mapping[str, float]]
    """For `original`, `greedy`, `sampling` and `tree`: how episodes ended, and a `Fidelity`."""

    def as_data(self) -> dict[str, Any]:
        return {"graph": self.graph.as_data(), "tree": self.tree.as_data(), "scores": self.scores}

    @classmethod
    def from_data(cls, name: str, data: Mapping[str, Any]) -> "Findings":
        graph, tree = PolicyGraph.from_data(data["graph"]), Tree.from_data(data["tree"])
        return cls(DISCRETISERS[name], graph, tree, data["scores"])


def edition() -> str:
    """Changes with the policies, the street and the predicates."""
    values = [(one.name, *one.values) for one in DISCRETISERS[FULLEST].predicates]
    return hashlib.sha256(
        repr((METHOD, FINGERPRINT, street.for_browser(), values)).encode()
    ).hexdigest()


def survey(
    levels: Levels,
    names: Sequence[str],
    episodes: int,
    trials: int,
    seed: int = 0,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> dict[str, Findings]:
    """The episodes are recorded once. The trials come after them, so no graph has seen those."""
    from gymnasium.wrappers import TransformObservation

    from driving.engine.environment import StreetEnv, state_of

    env: Any = TransformObservation(StreetEnv(levels), state_of, None)
    total = episodes + trials * (1 + 3 * len(names))
    car = policy(levels)

    def act(state: street.State) -> int:
        return as_seen(state, car.act(state))

    recorded = []
    for trajectory in record(env, act, DISCRETISERS[FULLEST], episodes + trials, seed):
        recorded.append(trajectory)
        if len(recorded) % 100 == 0:
            progress(len(recorded), total)

    found, done = {}, len(recorded)
    for name in names:
        discretiser = DISCRETISERS[name]
        seen = _seen_through(discretiser, recorded)
        graph, original = PolicyGraph(seen[:episodes]), seen[episodes:]
        tree = fit_tree(discretiser, best_actions(graph.choices))
        reward = statistics.fmean(episode.reward for episode in original)
        scores = {"original": {"reward": reward, **_endings(original)}}
        for kind, agent in {
            "greedy": GreedyAgent(graph, discretiser),
            "sampling": SamplingAgent(graph, discretiser, seed),
            "tree": TreeAgent(graph, discretiser, tree),
        }.items():
            fidelity, played = try_out(env, agent, original, seed + episodes)
            scores[kind] = asdict(fidelity) | _endings(played)
            progress(done := done + trials, total)
        found[name] = Findings(discretiser, graph, tree, scores)
    return found


def _seen_through(discretiser: Discretiser, recorded: list[Trajectory]) -> list[Trajectory]:
    places = [DISCRETISERS[FULLEST].names.index(name) for name in discretiser.names]
    full = {situation for episode in recorded for situation in episode.situations}
    fewer = {situation: tuple(situation[place] for place in places) for situation in full}
    return [
        replace(episode, situations=tuple(fewer[situation] for situation in episode.situations))
        for episode in recorded
    ]


def _endings(played: Sequence[Trajectory]) -> dict[str, float]:
    outcomes = Counter(episode.info["outcome"] for episode in played)
    return {
        "episodes": len(played),
        "arrivals": outcomes[street.Outcome.ARRIVED],
        "collisions": outcomes[street.Outcome.COLLIDED],
    }
