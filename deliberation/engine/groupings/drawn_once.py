"""Groups drawn by lot, and kept."""

import numpy as np

from deliberation.engine.groupings.crowd import Crowd, Numbers


def plan(crowd: Crowd) -> Numbers:
    return np.array([crowd.deal(crowd.lots.permutation(crowd.people))])
