"""Rounds of school choice, while a planner adds links."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from lab.engine.model import Progress
from lab.schools.engine import choosing
from lab.schools.engine.city import TICKS, City
from lab.schools.engine.geometry import kilometres, layout
from lab.schools.engine.network import Floats, Ints, Network, Pulse
from lab.schools.engine.planner import Link, Planner
from lab.schools.engine.settings import Settings


@dataclass(frozen=True)
class Round:
    """Means over its lotteries."""

    dissimilarity: float
    enrolled: Floats
    """By school and group."""
    travel: Floats
    """The mean time of each group."""
    first_choice: float


@dataclass(frozen=True)
class Opening:
    round: int
    """The first in which pupils can use the link, counted from 1."""
    link: Link
    kilometres: float | None


@dataclass(frozen=True)
class History:
    rounds: list[Round]
    openings: list[Opening]
    homes: Ints
    """Pupils by node and group."""
    layout: Floats


class Pupils:
    """Those who share a neighbourhood and a group rank schools alike, and are one kind."""

    def __init__(self, settings: Settings, city: City) -> None:
        self.settings = settings
        self.homes = np.array([place.pupils for place in city.neighbourhoods])
        self.node, self.group = np.nonzero(self.homes)
        self.kinds = np.repeat(np.arange(len(self.node)), self.homes[self.node, self.group])
        self.members = np.eye(len(city.groups))[self.group]
        self.school_nodes = np.array([school.node for school in city.schools])
        self.capacities = [school.capacity for school in city.schools]
        local = _shares(self.homes, np.full(self.homes.shape, 1 / len(city.groups)))
        self.mixes = local[self.school_nodes]
        """By school and group, as pupils see them."""
        ideals = [
            settings.tolerance or (shares.max() if place.tolerance is None else place.tolerance)
            for place, shares in zip(city.neighbourhoods, local, strict=True)
        ]
        self.ideal = np.array(ideals)[self.node, None]

    def utilities(self, times: Floats) -> Floats:
        mix = choosing.appeal(self.mixes.T[self.group], self.ideal, self.settings.uniform_appeal)
        near = choosing.nearness(times)
        return choosing.utility(mix, near, self.settings.alpha, self.settings.utility)

    def choose(self, network: Network, rng: np.random.Generator, pulse: Pulse) -> Round:
        times = network.times[np.ix_(self.node, self.school_nodes)]
        utilities = self.utilities(times)
        seated, indices = np.zeros(times.shape), []
        for _lottery in range(self.settings.lotteries):
            pulse()
            drawn = choosing.lottery(utilities, self.kinds, self.capacities, rng)
            indices.append(choosing.dissimilarity(drawn.T @ self.members))
            seated += drawn
        seated /= self.settings.lotteries
        enrolled = seated.T @ self.members
        if self.settings.composition == "updated":
            self.mixes = _shares(enrolled, self.mixes)
        favourite = utilities == utilities.max(axis=1, keepdims=True)
        return Round(
            float(np.mean(indices)),
            enrolled,
            (seated * times).sum(axis=1) @ self.members / self.homes.sum(axis=0) / TICKS,
            float(seated[favourite].sum() / len(self.kinds)),
        )


def simulate(settings: Settings, city: City, seed: int, progress: Progress) -> History:
    # Two streams, so that every strategy meets the same lotteries.
    lotteries, ties = np.random.default_rng(seed).spawn(2)
    rounds: list[Round] = []
    openings: list[Opening] = []

    def pulse() -> None:
        progress(len(rounds), settings.rounds)

    network, pupils = Network(len(city.neighbourhoods), city.edges), Pupils(settings, city)
    points, lengths = layout(city, network.times), kilometres(city)
    allowed = np.ones(network.times.shape, bool)
    if settings.longest_link and lengths is not None:
        allowed = lengths <= settings.longest_link
    time = median_low(time for _a, _b, time in city.edges)
    if settings.link_time:
        time = max(round(settings.link_time * TICKS), 1)
    planner = Planner(
        settings.strategy, network, pupils.school_nodes, pupils.homes, allowed, time, ties, pulse
    )
    due = schedule(settings.links_wanted, settings.rounds)
    for number in range(1, settings.rounds + 1):
        for _link in range(due[number]):
            pulse()
            if (link := planner.next_link()) is None:
                due.clear()
                break
            network.add(link.source, link.target, time)
            length = None if lengths is None else float(lengths[link.source, link.target])
            openings.append(Opening(number, link, length))
        rounds.append(pupils.choose(network, lotteries, pulse))
    pulse()
    return History(rounds, openings, pupils.homes, points)


def schedule(links: int, rounds: int) -> Counter[int]:
    """How many links open in each round. The first round shows the city as it is."""
    return Counter(2 + link * (rounds - 1) // links for link in range(links))


def _shares(counts: Floats | Ints, otherwise: Floats) -> Floats:
    totals = counts.sum(axis=1, keepdims=True)
    shares: Floats = np.divide(counts, totals, otherwise.copy(), where=totals > 0)
    return shares
