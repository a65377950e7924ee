"""People's preferences as arrays, so that their agents can bargain in many pairs at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from negotiation.engine.agents.agent import Agent, Floats
from negotiation.engine.scenario import Preferences

type Ints = NDArray[np.intp]

RUNGS = 1000
"""A concession is rounded down to one of this many steps."""
NOISE = 1e-12
"""Utilities closer than this are equal."""
_MOST_KEPT = 20_000


@dataclass(frozen=True)
class Bidders:
    people: Sequence[Preferences]
    worth: tuple[Floats, ...]
    """For each issue: person × level."""
    floor: Floats
    """The reservation value, or the worst outcome where that is better."""
    ladder: Ints
    """Person × rung × issue: the outcome that gives them least while meeting the rung's demand."""

    @classmethod
    def of(cls, people: Sequence[Preferences], seed: int = 0) -> Self:
        """The seed chooses among outcomes that are worth the same to a person."""
        by_issue = zip(*(person.worth for person in people), strict=True)
        worth = tuple(np.array(levels, dtype=float) for levels in by_issue)
        worst = np.sum([levels.min(axis=1) for levels in worth], axis=0)
        floor = np.maximum(worst, [float(person.reservation) for person in people])
        lot = np.random.default_rng(seed)
        ladders = [
            _ladder([levels[row] for levels in worth], least, lot)
            for row, least in enumerate(floor)
        ]
        return cls(people, worth, floor, np.array(ladders))

    def utility(self, rows: Ints, outcomes: Ints) -> Floats:
        total = np.zeros(len(rows))
        for issue, levels in enumerate(self.worth):
            total += levels[rows, outcomes[:, issue]]
        return total

    def rung(self, agent: Agent, rows: Ints, time: float, improvement: Floats) -> Ints:
        """When time is up, every agent takes whatever it can accept."""
        if time >= 1:
            return np.full(len(rows), RUNGS)
        gained = improvement / np.maximum(1 - self.floor[rows], NOISE)
        concession = np.broadcast_to(agent.concession(time, gained), len(rows))
        return np.asarray(np.clip(concession, 0, 1) * RUNGS + 1e-9, dtype=np.intp)

    def satisfied(self, rows: Ints, rungs: Ints, utility: Floats) -> NDArray[np.bool_]:
        return utility >= _demand(self.floor[rows], rungs) - NOISE


def _demand(floor: float | Floats, rungs: Ints) -> Floats:
    return 1 - (1 - floor) * (rungs / RUNGS)


def _ladder(worth: Sequence[Floats], floor: float, lot: np.random.Generator) -> Ints:
    """Built issue by issue. Past `_MOST_KEPT` part-outcomes, only the best of each narrow band of
    utility goes on, so the work does not grow with the number of outcomes."""
    totals, steps = np.zeros(1), []
    for levels in worth:
        earlier, tried = np.arange(len(totals)), np.arange(len(levels))
        if len(earlier) * len(tried) > RUNGS**2:
            earlier, tried = _ranked(totals, RUNGS, lot), _ranked(levels, RUNGS, lot)
        sums = np.add.outer(totals[earlier], levels[tried]).ravel()
        kept = _ranked(sums, _MOST_KEPT, lot)
        totals = sums[kept]
        steps.append((earlier[kept // len(tried)], tried[kept % len(tried)]))
    demands = _demand(floor, np.arange(RUNGS + 1))
    places = np.searchsorted(totals, demands - NOISE).clip(max=len(totals) - 1)
    ladder = np.empty((RUNGS + 1, len(worth)), dtype=np.intp)
    for issue, (earlier, level) in reversed(list(enumerate(steps))):
        ladder[:, issue], places = level[places], earlier[places]
    return ladder


def _ranked(utilities: Floats, most: int, lot: np.random.Generator) -> Ints:
    """Places from worst to best, with ties by lot. Of more than `most`, the best of each band."""
    places = lot.permutation(len(utilities))
    places = places[np.argsort(utilities[places].round(13), kind="stable")]
    if len(places) > most:
        bands = np.floor(utilities[places] * most)
        places = places[np.append(bands[1:] != bands[:-1], True)]
    return places
