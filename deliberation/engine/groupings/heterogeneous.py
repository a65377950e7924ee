"""Groups that each mirror the whole."""

from dataclasses import replace

import numpy as np

from deliberation.engine.groupings.crowd import Crowd, Numbers


def plan(crowd: Crowd) -> Numbers:
    """Dealing spreads one column as evenly as can be. Several at once need a search."""
    if len(crowd.traits) < 2:
        return np.array([crowd.deal(crowd.in_order_of_traits())])
    from deliberation.engine.groupings import golfer

    return golfer.plan(replace(crowd, rounds=1, met=None, effort=crowd.effort / 4))
