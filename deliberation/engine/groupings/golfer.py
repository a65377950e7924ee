"""New faces each round: the social golfer problem."""

import numpy as np

from deliberation.engine.groupings.annealing import anneal
from deliberation.engine.groupings.crowd import Crowd, Numbers


def plan(crowd: Crowd) -> Numbers:
    dealt = np.array([crowd.deal(crowd.in_order_of_traits()) for _round in range(crowd.rounds)])
    steps = int(crowd.effort * min(400 * crowd.people**2 * crowd.rounds, 20_000_000))
    return anneal(crowd, dealt, steps, 0.35, 0.12, 1000)
