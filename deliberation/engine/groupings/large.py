"""Everyone together."""

import numpy as np

from deliberation.engine.groupings.crowd import Crowd, Numbers


def plan(crowd: Crowd) -> Numbers:
    return np.zeros((1, crowd.people), np.int64)
