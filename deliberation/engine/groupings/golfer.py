"""New faces each round: the social golfer problem. An even spread of traits comes first."""

from dataclasses import replace

import numpy as np

from deliberation.engine.groupings import affine
from deliberation.engine.groupings.annealing import anneal, faults
from deliberation.engine.groupings.crowd import Crowd, Numbers

STEPS_A_SEAT = 100_000
MOST_STEPS = 120_000_000
MOST_GROUPS = 4000
"""Over all rounds, in one search. Its tables grow with the square of this."""

_WARM, _COOL, _COLD = 0.28, 0.14, 0.06


def plan(crowd: Crowd) -> Numbers:
    if crowd.groups * crowd.rounds > MOST_GROUPS:
        return _in_halves(crowd)
    dealt = np.array([_dealt(crowd) for _round in range(crowd.rounds)])
    perfect, steps = affine.plan(crowd), _steps(crowd)
    # Most sizes are easy, and end here.
    quick = anneal(crowd, dealt if perfect is None else perfect, steps // 20, _COOL, _COLD)
    if faults(crowd, quick) == (0, 0):
        return quick
    slow = anneal(crowd, anneal(crowd, dealt, steps, _WARM, _COOL), steps // 20, _COOL, _COLD)
    return min(quick, slow, key=lambda found: faults(crowd, found))


def _dealt(crowd: Crowd) -> Numbers:
    """One round. Dealing spreads only the first trait."""
    dealt = crowd.deal(crowd.in_order_of_traits())
    if len(crowd.traits) < 2:
        return dealt
    from deliberation.engine.groupings.evening import evened

    return evened(crowd, dealt, _steps(crowd) // crowd.rounds // 4)


def _steps(crowd: Crowd) -> int:
    """Fewer where each step has more to read."""
    reads = crowd.rounds + len(crowd.traits)
    if crowd.met is not None:
        reads += crowd.people // crowd.groups
    wanted = STEPS_A_SEAT * crowd.people * crowd.rounds
    return int(crowd.effort * min(wanted, MOST_STEPS * min(1, 8 / reads)))


def _in_halves(crowd: Crowd) -> Numbers:
    """Two crowds, each like the whole, that never meet. There are strangers enough in either."""
    dealt, half = _dealt(crowd), crowd.groups // 2
    whole = np.empty((crowd.rounds, crowd.people), np.int64)
    for first, groups in ((0, half), (half, crowd.groups - half)):
        people = np.flatnonzero((first <= dealt) & (dealt < first + groups))
        part = replace(
            crowd,
            people=len(people),
            groups=groups,
            traits=crowd.traits[:, people],
            met=None if crowd.met is None else crowd.met[np.ix_(people, people)],
            effort=crowd.effort / 2,
        )
        whole[:, people] = first + plan(part)
    return whole
