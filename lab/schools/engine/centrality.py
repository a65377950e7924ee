"""How well placed a node is, today and with each link that could be added to it.

`weights` gives each node's share of the people who count: equal shares, or one group's homes.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from lab.schools.engine.network import Floats, Ints, Network, Pulse, in_parts


@dataclass(frozen=True)
class Centrality(ABC):
    network: Network
    weights: Floats
    pulse: Pulse

    @abstractmethod
    def now(self, node: int) -> float: ...

    @abstractmethod
    def linked(self, node: int, others: Ints, time: int) -> Floats:
        """For each of `others`, with a link from the node to it alone."""


class Degree(Centrality):
    """The share of people who are one link away."""

    def now(self, node: int) -> float:
        return float(self.network.is_linked[node] @ self.weights)

    def linked(self, node: int, others: Ints, time: int) -> Floats:
        return self.now(node) + self.weights[others]


class Closeness(Centrality):
    """One over people's mean travel time to the node."""

    def now(self, node: int) -> float:
        return float(self._of(self.network.times[[node]])[0])

    def linked(self, node: int, others: Ints, time: int) -> Floats:
        times = self.network.times
        parts = in_parts(others, self.pulse)
        return np.concatenate([self._of(np.minimum(times[node], time + times[p])) for p in parts])

    def _of(self, times: Floats) -> Floats:
        with np.errstate(divide="ignore"):  # A whole group may live at the node.
            return 1 / (times @ self.weights)


class Betweenness(Centrality):
    """How many of a person's quickest journeys, one to every node, pass through the node."""

    def now(self, node: int) -> float:
        self.pulse()
        passing = self._passing(node) / self.network.routes(self.pulse)
        passing[node] = passing[:, node] = 0
        return float(self.weights @ passing.sum(axis=1))

    def linked(self, node: int, others: Ints, time: int) -> Floats:
        """Every new route passes through the node, so the routes that avoid it stay as they are."""
        times, routes = self.network.times, self.network.routes(self.pulse)
        avoiding = routes - self._passing(node)
        # Single precision halves the work, and holds whole numbers exactly up to here.
        small = np.float32 if times.max() + time < 2**22 else np.float64
        compact = times.astype(small)
        scores = np.empty(len(others))
        for place, other in enumerate(others):
            self.pulse()
            old, new = times[node], time + times[other]
            reach = np.minimum(old, new)
            count = routes[node] * (old == reach) + routes[other] * (new == reach)
            # No journey between two nodes that the link brought nearer passes through the node.
            # So one end is among the rest, and an end that came nearer stands for both directions.
            nearer = new < old
            ends = reach.astype(small)
            ends[node] = np.inf
            starts = np.flatnonzero(~nearer)
            saving = compact[starts] - ends - ends[starts, None]
            outward, back = self.weights[starts], self.weights * nearer
            quicker = saving > 0
            scores[place] = outward @ quicker.sum(axis=1) + quicker.sum(axis=0) @ back
            row, end = np.divmod(np.flatnonzero(saving == 0), len(times))
            through = count[starts[row]] * count[end]
            share = through / (through + avoiding[starts[row], end])
            scores[place] += share @ (outward[row] + back[end])
        return scores

    def _passing(self, node: int) -> Floats:
        times, routes = self.network.times, self.network.routes(self.pulse)
        on_the_way = times[node][:, None] + times[node] == times
        return np.where(on_the_way, np.outer(routes[node], routes[node]), 0)


CENTRALITIES: dict[str, type[Centrality]] = {
    "closeness": Closeness,
    "betweenness": Betweenness,
    "degree": Degree,
}
