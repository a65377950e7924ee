"""Like with like. Where that clashes with equal sizes, as few groups as possible are mixed."""

import numpy as np

from deliberation.engine.groupings.crowd import Crowd, Numbers


def plan(crowd: Crowd) -> Numbers:
    order = crowd.in_order_of_traits()
    kinds = np.split(order, np.flatnonzero(np.diff(crowd.traits[:, order]).any(axis=0)) + 1)
    size, big = divmod(crowd.people, crowd.groups)
    counts = np.array([len(kind) for kind in kinds])
    groups, rest = [], []
    for kind, pure in zip(kinds, _pure_groups(counts, size, big, crowd.groups), strict=True):
        larger = min(big, pure, len(kind) - pure * size)
        big -= larger
        *whole, left = np.split(kind, np.cumsum([size + 1] * larger + [size] * (pure - larger)))
        groups += whole
        rest.append(left)
    if mixed := crowd.groups - len(groups):
        groups += np.array_split(np.concatenate(rest), mixed)
    group_of = np.empty((1, crowd.people), np.int64)
    for number, group in enumerate(groups):
        group_of[0, group] = number
    return group_of


def _pure_groups(counts: Numbers, size: int, big: int, groups: int) -> list[int]:
    """How many groups each kind fills alone, when `big` of all the groups hold one more."""

    def can_be_big(pure: Numbers) -> Numbers:
        return np.asarray(np.minimum(pure, counts - pure * size))

    pure = counts // size
    while pure.sum() - min(big, int(can_be_big(pure).sum())) > groups - big:
        # Break up the group whose people can top up the most others of their kind.
        gain = np.where(pure > 0, can_be_big(pure - 1) - can_be_big(pure), -2)
        pure[gain.argmax()] -= 1
    return list(pure.tolist())
