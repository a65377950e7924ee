"""Spreading several traits over the groups of one round.

In a large crowd nearly every group is soon even, and a swap drawn from everyone seldom touches one
that is not. So each swap here starts from an uneven group.
"""

import numpy as np
from numba import int64

from deliberation.engine.groupings.crowd import Crowd, Numbers
from elections.engine.compiling import LONGS, TABLE, compiled


def evened(crowd: Crowd, group_of: Numbers, steps: int) -> Numbers:
    """No less even than `group_of`, and with the same sizes."""
    starts = np.cumsum([0, *(crowd.traits.max(axis=1) + 1)])
    values = np.ascontiguousarray(crowd.traits.T + starts[:-1])
    held = np.zeros((crowd.groups, starts[-1]), np.int64)
    np.add.at(held, (group_of[:, None], values), 1)
    fair = held.sum(axis=0) // crowd.groups
    misfits = ((held < fair) | (held > fair + 1)).sum(axis=1)
    seated = np.argsort(group_of, kind="stable")
    group_at = group_of[seated]
    bounds = np.cumsum([0, *np.bincount(group_of)])
    seed = int(crowd.lots.integers(2**62))
    _swap(values, held, fair, misfits, seated, group_at, bounds, steps, seed)
    return group_at[np.argsort(seated)]


@compiled(TABLE, TABLE, *[LONGS] * 5, int64, int64)
def _swap(
    values: Numbers,
    held: Numbers,
    fair: Numbers,
    misfits: Numbers,
    seated: Numbers,
    group_at: Numbers,
    bounds: Numbers,
    steps: int,
    seed: int,
) -> None:
    """Take each swap that does no harm, in place.

    `held[group, value]` should be `fair[value]` or one more, and `misfits[group]` counts the values
    for which it is not. `seated` lists people by group, with group g from `bounds[g]`.
    """
    people, columns = values.shape
    is_listed = misfits > 0
    listed, count = np.zeros_like(misfits), 0
    for group in range(len(misfits)):
        listed[count] = group
        count += is_listed[group]
    state = seed
    for _ in range(steps):
        if count == 0:
            break
        state = state * 6364136223846793005 + 1442695040888963407
        place = (((state >> 48) & 0xFFFF) * count) >> 16
        first = listed[place]
        if misfits[first] == 0:
            count -= 1
            listed[place], is_listed[first] = listed[count], False
            continue
        size = bounds[first + 1] - bounds[first]
        here = bounds[first] + ((((state >> 32) & 0xFFFF) * size) >> 16)
        there = (((state >> 12) & 0xFFFFF) * people) >> 20
        one, other, second = seated[here], seated[there], group_at[there]
        change = 0
        for column in range(columns):
            mine, theirs = values[one, column], values[other, column]
            if mine != theirs:
                joined = held[second, mine] + held[first, theirs]
                change += joined - held[first, mine] - held[second, theirs] + 2
        if change > 0:
            continue
        seated[here], seated[there] = other, one
        for group, gone, come in ((first, one, other), (second, other, one)):
            for column in range(columns):
                for value, by in ((values[gone, column], -1), (values[come, column], 1)):
                    over = held[group, value] - fair[value]
                    misfits[group] += int(0 <= over <= 1) - int(0 <= over + by <= 1)
                    held[group, value] += by
        if misfits[second] and not is_listed[second]:
            listed[count], is_listed[second] = second, True
            count += 1
