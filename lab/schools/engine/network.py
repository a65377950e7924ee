"""Travel times and numbers of quickest routes between all neighbourhoods, as links are added."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Pulse = Callable[[], None]
"""Called often during slow work, so that it can be cancelled."""

ROWS_AT_ONCE = 128


def in_parts(nodes: Ints, pulse: Pulse) -> Iterator[Ints]:
    """Work on a few rows at a time needs little memory, and can be cancelled."""
    for start in range(0, len(nodes), ROWS_AT_ONCE):
        pulse()
        yield nodes[start : start + ROWS_AT_ONCE]


class Network:
    """Routes are counted only when first asked for, since betweenness alone needs them."""

    def __init__(self, size: int, edges: Sequence[tuple[int, int, int]], pulse: Pulse) -> None:
        self.size = size
        self._edges = list(edges)
        links = self._links()
        self.is_linked: NDArray[np.bool_] = (links > 0).toarray()
        self.times: Floats = np.empty((size, size))
        for sources in in_parts(np.arange(size), pulse):
            self.times[sources] = dijkstra(links, indices=sources)
        self._routes: Floats | None = None

    def routes(self, pulse: Pulse) -> Floats:
        if self._routes is None:
            self._routes = self._count_routes(pulse)
        return self._routes

    def add(self, a: int, b: int, time: int) -> None:
        """A quickest route crosses the new link at most once, so no search is needed.

        It runs from a node whose quickest way to `b` is the link to one whose way to `a` is.
        """
        to_a, to_b = self.times[a], self.times[b]
        here, there = np.flatnonzero(to_a + time <= to_b), np.flatnonzero(to_b + time <= to_a)
        out, back = np.ix_(here, there), np.ix_(there, here)
        before, across = self.times[out], to_a[here, None] + time + to_b[there]
        if (routes := self._routes) is not None:
            crossing = np.outer(routes[a, here], routes[b, there])
            counts = routes[out] * (before <= across) + crossing * (across <= before)
            routes[out], routes[back] = counts, counts.T
        after = np.minimum(before, across)
        self.times[out], self.times[back] = after, after.T
        self.is_linked[a, b] = self.is_linked[b, a] = True
        self._edges.append((a, b, time))

    def _links(self) -> csr_array:
        a, b, times = np.array(self._edges).T
        one_way = csr_array((times.astype(float), (a, b)), shape=(self.size, self.size))
        return one_way + one_way.T

    def _count_routes(self, pulse: Pulse) -> Floats:
        """From all sources at once, nearest node first: routes add up over the last link."""
        links, sources = self._links(), np.arange(self.size)
        routes = np.eye(self.size)
        for nodes in np.argsort(self.times, axis=1).T[1:]:
            pulse()
            last = links[nodes].tocoo()
            arrival = self.times[sources, nodes][last.row]
            quickest = self.times[last.row, last.col] + last.data == arrival
            counts = routes[last.row, last.col] * quickest
            routes[sources, nodes] = np.bincount(last.row, counts, self.size)
        return routes
