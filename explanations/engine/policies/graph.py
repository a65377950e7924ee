"""The policy graph: how often each action led from one situation to another."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any

from explanations.engine.policies.discretisers import Action, Situation
from explanations.engine.policies.trajectories import Trajectory, plain_action

type Choices = Mapping[Situation, Counter[Action]]
"""How often each action was taken in each situation."""
type Step = tuple[Situation, Action, Situation]


def usual(done: Counter[Action]) -> Action:
    """The most frequent action, or the first seen of those that tie."""
    return max(done, key=done.__getitem__)


class PolicyGraph:
    def __init__(self, trajectories: Iterable[Trajectory] = ()) -> None:
        import networkx as nx  # Not at the top, where the whole site would wait for it to start.

        self.network = nx.MultiDiGraph()
        """Situations are nodes. An edge's key is its action, and it has a `count`."""
        self.choices: dict[Situation, Counter[Action]] = {}
        """What was done in each situation in which anything was."""
        self.starts: Counter[Situation] = Counter()
        self.ends: Counter[Situation] = Counter()
        for trajectory in trajectories:
            self.add(trajectory)

    def add(self, trajectory: Trajectory, *, resumed: bool = False) -> None:
        """Count every step, repeats too. A `resumed` trajectory began in mid-episode."""
        situations, actions = trajectory.situations, trajectory.actions
        self.network.add_node(situations[0])
        if not resumed:
            self.starts[situations[0]] += 1
        self.ends[situations[-1]] += 1
        for (situation, action), count in Counter(zip(situations, actions, strict=False)).items():
            self.choices.setdefault(situation, Counter())[action] += count
        steps = Counter(zip(situations, actions, situations[1:], strict=False))
        for (before, action, after), count in steps.items():
            known = self.count(before, action, after)
            self.network.add_edge(before, after, action, count=known + count)

    def as_data(self) -> dict[str, Any]:
        """For JSON, with situations by their place in `situations`."""
        place = {situation: index for index, situation in enumerate(self.network)}
        edges = self.network.edges(keys=True, data="count")
        return {
            "situations": [list(situation) for situation in place],
            "choices": [
                [place[situation], action, count]
                for situation, done in self.choices.items()
                for action, count in done.items()
            ],
            "steps": [[place[one], action, place[to], count] for one, to, action, count in edges],
            "starts": [[place[situation], count] for situation, count in self.starts.items()],
            "ends": [[place[situation], count] for situation, count in self.ends.items()],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "PolicyGraph":
        graph, situations = cls(), [tuple(situation) for situation in data["situations"]]
        graph.network.add_nodes_from(situations)
        for place, action, count in data["choices"]:
            graph.choices.setdefault(situations[place], Counter())[plain_action(action)] = count
        for one, action, to, count in data["steps"]:
            graph.network.add_edge(
                situations[one], situations[to], plain_action(action), count=count
            )
        graph.starts.update({situations[place]: count for place, count in data["starts"]})
        graph.ends.update({situations[place]: count for place, count in data["ends"]})
        return graph

    @property
    def episodes(self) -> int:
        return self.starts.total()

    @property
    def steps(self) -> int:
        return sum(done.total() for done in self.choices.values())

    @property
    def visits(self) -> dict[Situation, int]:
        return {situation: done.total() for situation, done in self.choices.items()}

    def count(self, before: Situation, action: Action, after: Situation) -> int:
        edge = self.network.get_edge_data(before, after, action)
        return edge["count"] if edge else 0

    def probability(self, before: Situation, action: Action, after: Situation) -> float:
        """Of this action and this next situation together, given the first situation."""
        count = self.count(before, action, after)
        return count and count / self.choices[before].total()

    def usual_action(self, situation: Situation) -> Action:
        return usual(self.choices[situation])

    def most_probable_path(
        self, start: Situation, is_goal: Callable[[Situation], bool]
    ) -> list[Step] | None:
        """The shortest path under −log p to a goal, or None if no goal was reached from here."""
        import networkx as nx

        if start not in self.network:
            return None

        def likeliest(before: Situation, after: Situation) -> Step:
            edges = self.network[before][after]
            return before, max(edges, key=lambda action: edges[action]["count"]), after

        def surprise(before: Situation, after: Situation, _edges: object) -> float:
            return -math.log(self.probability(*likeliest(before, after)))

        lengths, paths = nx.single_source_dijkstra(self.network, start, weight=surprise)
        goal = min(filter(is_goal, lengths), key=lengths.__getitem__, default=None)
        return None if goal is None else [likeliest(*pair) for pair in pairwise(paths[goal])]
