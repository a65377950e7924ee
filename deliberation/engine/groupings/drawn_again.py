"""Groups drawn by lot for each round."""

import numpy as np

from deliberation.engine.groupings import drawn_once
from deliberation.engine.groupings.crowd import Crowd, Numbers


def plan(crowd: Crowd) -> Numbers:
    return np.concatenate([drawn_once.plan(crowd) for _round in range(crowd.rounds)])
