"""Travel times and numbers of quickest routes between all neighbourhoods, as links are added."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Pulse = Callable[[], None]
"""Called often during slow work, so that it can be cancelled."""


class Network:
    """Routes are counted only when first asked for, since betweenness alone needs them."""

    def __init__(self, size: int, edges: Sequence[tuple[int, int, int]]) -> None:
        self.size = size
        self.direct = np.zeros((size, size))
        """The time along the link between two nodes, and 0 where there is none."""
        for a, b, time in edges:
            self.direct[a, b] = self.direct[b, a] = time
        self.times: Floats = dijkstra(csr_array(self.direct))
        self._routes: Floats | None = None

    def routes(self, pulse: Pulse) -> Floats:
        if self._routes is None:
            self._routes = self._count_routes(pulse)
        return self._routes

    def add(self, a: int, b: int, time: int) -> None:
        """A quickest route crosses the new link at most once, so no search is needed."""
        across = self.times[a][:, None] + time + self.times[b]
        times = np.minimum(self.times, np.minimum(across, across.T))
        if (routes := self._routes) is not None:
            crossing = np.outer(routes[a], routes[b]) * (across == times)
            self._routes = routes * (self.times == times) + crossing + crossing.T
        self.times = times
        self.direct[a, b] = self.direct[b, a] = time

    def _count_routes(self, pulse: Pulse) -> Floats:
        """From all sources at once, nearest node first: routes add up over the last link."""
        links, sources = csr_array(self.direct), np.arange(self.size)
        routes = np.eye(self.size)
        for nodes in np.argsort(self.times, axis=1).T[1:]:
            pulse()
            last = links[nodes].tocoo()
            arrival = self.times[sources, nodes][last.row]
            quickest = self.times[last.row, last.col] + last.data == arrival
            counts = routes[last.row, last.col] * quickest
            routes[sources, nodes] = np.bincount(last.row, counts, self.size)
        return routes
