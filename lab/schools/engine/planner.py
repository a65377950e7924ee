"""Choosing the next link: find the worst-placed school, and give it the link that helps most."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lab.schools.engine.centrality import CENTRALITIES
from lab.schools.engine.network import Floats, Ints, Network, Pulse

SAME = 1e-9
"""Scores this close, in proportion, differ only by rounding."""


@dataclass(frozen=True)
class Link:
    source: int
    """The school's node, unless the link is random."""
    target: int
    group: int | None = None
    """For whom the school was badly placed."""


@dataclass(frozen=True)
class Planner:
    strategy: str
    network: Network
    school_nodes: Ints
    homes: Ints
    """Pupils by node and group."""
    allowed: NDArray[np.bool_]
    """The pairs of nodes that are near enough to be linked."""
    time: int
    rng: np.random.Generator
    pulse: Pulse

    def next_link(self) -> Link | None:
        """Ties are drawn by lot. A school that no link can help is passed over."""
        free = self.allowed & ~self.network.is_linked
        np.fill_diagonal(free, False)
        if self.strategy == "random":
            return self._any_of(np.triu(free))
        kind = CENTRALITIES[self.strategy.removeprefix("group_")]
        measures = {g: kind(self.network, w, self.pulse) for g, w in self._weights().items()}
        nodes = [node for node in np.unique(self.school_nodes).tolist() if free[node].any()]
        placings = [(node, group) for node in nodes for group in measures]
        scores = np.array([measures[group].now(node) for node, group in placings])
        while placings:
            worst = self._draw(scores, scores.min())
            node, group = placings.pop(worst)
            others = np.flatnonzero(free[node])
            raised = measures[group].linked(node, others, self.time)
            if raised.max() > scores[worst] * (1 + SAME):
                return Link(node, int(others[self._draw(raised, raised.max())]), group)
            scores = np.delete(scores, worst)
        return None

    def _any_of(self, pairs: NDArray[np.bool_]) -> Link | None:
        running = pairs.sum(axis=1).cumsum()
        if not running[-1]:
            return None
        drawn = self.rng.integers(running[-1])
        source = int(np.searchsorted(running, drawn, side="right"))
        return Link(source, int(np.flatnonzero(pairs[source])[drawn - running[source]]))

    def _weights(self) -> dict[int | None, Floats]:
        if self.strategy.startswith("group_"):
            return dict(enumerate((self.homes / self.homes.sum(axis=0)).T))
        return {None: np.full(self.network.size, 1 / self.network.size)}

    def _draw(self, scores: Floats, wanted: float) -> int:
        return int(self.rng.choice(np.flatnonzero(np.isclose(scores, wanted, rtol=SAME, atol=0))))
