"""What each worker gets, from a mediator and by bargaining, when the others are their bosses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from negotiation.engine import bargaining
from negotiation.engine.bidders import Bidders, Ints
from negotiation.engine.pairs import mean_nash
from negotiation.engine.scenario import Preferences
from negotiation.engine.solving import toughness
from studies.engine.associations import Floats
from studies.engine.summaries import Summary, summarise

MOST_NEGOTIATIONS = 150_000


@dataclass(frozen=True)
class Terms:
    """Of the simulated negotiations."""

    worker_agent: str = "linear"
    boss_agent: str = "linear"
    deadline: int = 20
    seed: int = 0


@dataclass(frozen=True)
class Tally:
    pairs: int
    tied: int
    without_deal: int
    negotiations: int
    agreed: int
    integrativeness: Summary
    offers: Summary
    """Both are over the negotiations that ended in a deal."""


@dataclass(frozen=True)
class Offers:
    """Each table is worker × issue. Levels are means over bosses, numbered from 1."""

    weights: Floats
    toughness: Floats
    nash: Floats
    straight: Floats
    """The Nash levels if every curve rose evenly from 0, so that only the weights differed."""
    negotiated: Floats
    tally: Tally


def offers(people: Sequence[Preferences], terms: Terms) -> Offers:
    weights = np.array([person.weights for person in people], float)
    curves = [[[float(value) for value in curve] for curve in p.curves] for p in people]
    lines = [list(range(levels)) for levels in people[0].shape]
    nash = mean_nash(weights, curves)

    workers = Bidders.of(people, terms.seed)
    bosses = Bidders.of([person.as_boss() for person in people], terms.seed)
    pairs = meetings(len(people), terms.seed)
    deals = bargaining.negotiate_many(
        workers, bosses, pairs, terms.worker_agent, terms.boss_agent, terms.deadline, terms.seed
    )
    sums = np.zeros(weights.shape)
    np.add.at(sums, pairs[deals.agreed, 0], deals.outcomes[deals.agreed] + 1)
    counts = np.bincount(pairs[deals.agreed, 0], minlength=len(people))[:, None]
    everyone = len(people) * (len(people) - 1)
    return Offers(
        weights=weights,
        toughness=np.array([[toughness(curve) for curve in own] for own in curves]),
        nash=nash.levels,
        straight=mean_nash(weights, [lines] * len(people)).levels,
        negotiated=sums / np.where(counts, counts, np.nan),
        tally=Tally(
            pairs=everyone,
            tied=int(nash.tied.sum()),
            without_deal=everyone - int(nash.deals.sum()),
            negotiations=len(pairs),
            agreed=int(deals.agreed.sum()),
            integrativeness=summarise(bargaining.integrativeness(workers, bosses, deals)),
            offers=summarise(deals.offers[deals.agreed]),
        ),
    )


def meetings(people: int, seed: int, most: int = MOST_NEGOTIATIONS) -> Ints:
    """Every pair or, past `most`, a draw in which all are worker and boss equally often."""
    each = min(people - 1, max(1, most // people))
    ring = np.random.default_rng(seed).permutation(people)
    places = np.arange(people)[:, None] + np.arange(1, each + 1)
    return np.column_stack([ring.repeat(each), ring[places % people].ravel()])
