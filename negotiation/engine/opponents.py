"""Made-up preferences for agents to bargain with."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from negotiation.engine.scenario import Domain, Preferences


def made_up_worker(domain: Domain, lot: Random) -> Preferences:
    """Wants the later levels of every issue."""
    return _made_up([range(len(issue.levels)) for issue in domain.issues], lot)


def opponent_of(person: Preferences, lot: Random) -> Preferences:
    """Ranks each issue's levels the other way round. It takes nothing else from the person."""
    ranks = []
    for curve in person.curves:
        best_first = {value: rank for rank, value in enumerate(sorted(set(curve), reverse=True))}
        ranks.append([best_first[value] for value in curve])
    # Where the person does not mind, the opponent still has a wish of its own.
    return _made_up([r if any(r) else lot.sample(range(len(r)), len(r)) for r in ranks], lot)


def _made_up(ranks: Sequence[Sequence[int]], lot: Random) -> Preferences:
    curves = []
    for levels in ranks:
        bend, top = 2 ** lot.uniform(-1, 1), max(levels)
        heights = (round(10_000 * (rank / top) ** bend) if top else 1 for rank in levels)
        curves.append(tuple(map(Fraction, heights)))
    return Preferences(tuple(Fraction(lot.randint(10, 100)) for _issue in ranks), tuple(curves))
