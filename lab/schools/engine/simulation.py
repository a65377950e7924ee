"""Rounds of school choice, while a planner adds links."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from lab.engine.model import Progress
from lab.schools.engine import choosing
from lab.schools.engine.city import TICKS, City
from lab.schools.engine.geometry import layout, length, within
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
    unlinked: list[Round]
    """The same rounds and lotteries with no new links."""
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

    def choose(self, times: Floats, rng: np.random.Generator, pulse: Pulse) -> Round:
        """`times` are from each kind's home to each school."""
        ranked = choosing.ranks(self.utilities(times))
        seated = []
        for _lottery in range(self.settings.lotteries):
            pulse()
            kinds, schools = choosing.lottery(ranked, self.kinds, self.capacities, rng)
            groups = self.group[kinds]
            counts = np.bincount(schools * self.mixes.shape[1] + groups, minlength=self.mixes.size)
            drawn = counts.reshape(self.mixes.shape)
            travel = np.bincount(groups, times[kinds, schools]) / drawn.sum(axis=0) / TICKS
            first_choice = np.mean(ranked[kinds, schools] == 0)
            seated.append((choosing.dissimilarity(drawn), drawn, travel, first_choice))
        index, enrolled, travel, first = (np.mean(x, axis=0) for x in zip(*seated, strict=True))
        if self.settings.composition == "updated":
            self.mixes = _shares(enrolled, self.mixes)
        return Round(float(index), enrolled, travel, float(first))

    def journeys(self, network: Network) -> Floats:
        return network.times[np.ix_(self.node, self.school_nodes)]


def simulate(settings: Settings, city: City, seed: int, progress: Progress) -> History:
    # Two streams, so that every strategy meets the same lotteries.
    lotteries, ties = np.random.default_rng(seed).spawn(2)
    same_lotteries = deepcopy(lotteries)
    rounds: list[Round] = []
    unlinked: list[Round] = []
    openings: list[Opening] = []

    def pulse() -> None:
        progress(len(rounds), settings.rounds)

    network = Network(len(city.neighbourhoods), city.edges, pulse)
    pupils, control = Pupils(settings, city), Pupils(settings, city)
    points, today = layout(city, network.times), control.journeys(network)
    time = median_low(time for _a, _b, time in city.edges)
    if settings.link_time:
        time = max(round(settings.link_time * TICKS), 1)
    allowed = within(city, settings.longest_link, pulse)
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
            openings.append(Opening(number, link, length(city, link.source, link.target)))
        rounds.append(pupils.choose(pupils.journeys(network), lotteries, pulse))
        if settings.links_wanted:
            unlinked.append(control.choose(today, same_lotteries, pulse))
    pulse()
    return History(rounds, unlinked or rounds, openings, pupils.homes, points)


def schedule(links: int, rounds: int) -> Counter[int]:
    """How many links open in each round. The first round shows the city as it is."""
    return Counter(2 + link * (rounds - 1) // links for link in range(links))


def _shares(counts: Floats | Ints, otherwise: Floats) -> Floats:
    totals = counts.sum(axis=1, keepdims=True)
    shares: Floats = np.divide(counts, totals, otherwise.copy(), where=totals > 0)
    return shares
