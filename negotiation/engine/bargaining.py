"""Alternating offers. The deadline is the most offers in all; the last can still be accepted.

An agent accepts an offer that meets its demand of the moment. Otherwise it offers the outcome
that just meets that demand. It never offers or accepts less than its reservation value.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foundation.messages import InputError, _
from negotiation.engine import solving
from negotiation.engine.agents import agent_named
from negotiation.engine.agents.agent import Floats
from negotiation.engine.bidders import NOISE, Bidders, Ints
from negotiation.engine.pareto import Frontier
from negotiation.engine.scenario import Outcome, Preferences

MOST_OFFERS = 1000
_PAIRS_AT_ONCE = 30_000
_MOST_LISTED = 2_000_000


@dataclass(frozen=True)
class Session:
    offers: tuple[Outcome, ...]
    outcome: Outcome | None
    opener: int
    """0 if `a` made the first offer, 1 if `b` did."""


@dataclass(frozen=True)
class Deals:
    """One row for each pair."""

    pairs: Ints
    """Pair × 2: a row of each side."""
    offers: Ints
    outcomes: Ints
    """Pair × issue, with -1 where there was no deal."""
    utilities: Floats
    """Pair × 2, with the reservation values where there was no deal."""

    @property
    def agreed(self) -> np.typing.NDArray[np.bool_]:
        return self.outcomes[:, 0] >= 0


def check_deadline(deadline: int) -> None:
    if not 2 <= deadline <= MOST_OFFERS:
        raise InputError(_("The deadline must be from 2 to %(most)s offers."), most=MOST_OFFERS)


def negotiate(
    a: Preferences,
    b: Preferences,
    agent_a: str = "linear",
    agent_b: str = "linear",
    deadline: int = 20,
    seed: int = 0,
    opener: int | None = None,
) -> Session:
    """One negotiation, offer by offer. Unless `opener` says who starts, a lot does."""
    check_deadline(deadline)
    opener = int(_openers(1, seed)[0]) if opener is None else opener
    sides = (Bidders.of([a], seed), agent_a), (Bidders.of([b], seed), agent_b)
    offers: list[Outcome] = []
    while True:
        bidder, agent = sides[(opener + len(offers)) % 2]
        move = reply(bidder, agent, offers, deadline)
        if move is None or [move] == offers[-1:]:
            return Session(tuple(offers), move, opener)
        offers.append(move)


def reply(bidder: Bidders, agent: str, offers: Sequence[Outcome], deadline: int) -> Outcome | None:
    """The move of one person's agent: the last offer to accept it, another, or None for no deal."""
    me, received = np.zeros(1, dtype=np.intp), offers[::-2]
    worth = bidder.utility(me.repeat(len(received)), np.array(received)) if offers else np.zeros(1)
    rung = bidder.rung(agent_named(agent), me, len(offers) / deadline, worth.max() - worth[-1:])
    if offers and bidder.satisfied(me, rung, worth[:1])[0]:
        return offers[-1]
    return tuple(bidder.ladder[0, rung[0]].tolist()) if len(offers) < deadline else None


def everyone_else(people: int) -> Ints:
    """Each person with every other, in order of the first."""
    return np.argwhere(~np.eye(people, dtype=bool))


def negotiate_many(
    a: Bidders,
    b: Bidders,
    pairs: Ints,
    agent_a: str = "linear",
    agent_b: str = "linear",
    deadline: int = 20,
    seed: int = 0,
    opener: int | None = None,
) -> Deals:
    """What `negotiate` does, for every pair of a row of `a` and a row of `b`."""
    check_deadline(deadline)
    openers = _openers(len(pairs), seed) if opener is None else np.full(len(pairs), opener)
    offers = np.full(len(pairs), deadline)
    outcomes = np.full((len(pairs), len(a.worth)), -1)
    for first in (0, 1):
        opened = np.flatnonzero(openers == first)
        for start in range(0, len(opened), _PAIRS_AT_ONCE):
            batch = opened[start : start + _PAIRS_AT_ONCE]
            sides = (a, agent_a), (b, agent_b)
            offers[batch], outcomes[batch] = _play(sides, pairs[batch], first, deadline)
    utilities = np.empty((len(pairs), 2))
    for side, bidders in enumerate((a, b)):
        without = np.array([float(person.reservation) for person in bidders.people])
        rows = pairs[:, side]
        utilities[:, side] = np.where(
            outcomes[:, 0] >= 0, bidders.utility(rows, outcomes), without[rows]
        )
    return Deals(pairs, offers, outcomes, utilities)


def integrativeness(a: Bidders, b: Bidders, deals: Deals) -> Floats:
    """Of each deal: 1 − the share of outcomes better for both. NaN where there was no deal."""
    found = np.full(len(deals.pairs), np.nan)
    agreed = np.flatnonzero(deals.agreed)
    size = math.prod(levels.shape[1] for levels in a.worth)
    if size * max(len(a.people), len(b.people)) > _MOST_LISTED:
        for row in agreed:
            (first, second), outcome = deals.pairs[row], tuple(deals.outcomes[row].tolist())
            found[row] = solving.integrativeness(a.people[first], b.people[second], outcome)
        return found
    every_a, every_b = _every_utility(a), _every_utility(b)
    at_once = max(100_000 // size, 1)
    for start in range(0, len(agreed), at_once):
        rows = agreed[start : start + at_once]
        to_beat = deals.utilities[rows] + NOISE
        better = every_a[deals.pairs[rows, 0]] > to_beat[:, :1]
        better &= every_b[deals.pairs[rows, 1]] > to_beat[:, 1:]
        found[rows] = 1 - np.count_nonzero(better, axis=1) / size
    return found


def frontier_utilities(optimal: Frontier) -> list[tuple[float, float]]:
    return [(a / optimal.a.unit, b / optimal.b.unit) for a, b in optimal.pairs()]


def _every_utility(bidders: Bidders) -> Floats:
    totals = np.zeros((len(bidders.people), 1))
    for levels in bidders.worth:
        totals = (totals[:, :, None] + levels[:, None, :]).reshape(len(totals), -1)
    return totals


def _openers(pairs: int, seed: int) -> Ints:
    return np.random.default_rng(seed).integers(2, size=pairs)


def _play(
    sides: Sequence[tuple[Bidders, str]], pairs: Ints, opener: int, deadline: int
) -> tuple[Ints, Ints]:
    offers = np.full(len(pairs), deadline)
    outcomes = np.full((len(pairs), len(sides[0][0].worth)), -1)
    going, standing = np.arange(len(pairs)), outcomes
    # Of the offers that each side has had, in its own utility.
    first, best = np.zeros((2, 2, len(pairs)))
    for made in range(deadline + 1):
        turn = (opener + made) % 2
        (bidders, agent), rows = sides[turn], pairs[going, turn]
        worth = bidders.utility(rows, standing) if made else np.zeros(len(rows))
        if made <= 2:
            first[turn, going] = worth
        best[turn, going] = highest = np.maximum(best[turn, going], worth)
        improvement = highest - first[turn, going]
        rungs = bidders.rung(agent_named(agent), rows, made / deadline, improvement)
        accepts = bidders.satisfied(rows, rungs, worth) & (made > 0)
        offers[going[accepts]], outcomes[going[accepts]] = made, standing[accepts]
        going, standing = going[~accepts], bidders.ladder[rows[~accepts], rungs[~accepts]]
        if not len(going):
            break
    return offers, outcomes
