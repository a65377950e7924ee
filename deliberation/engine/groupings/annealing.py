"""A plan with the tables that price it, and a search that cools step by step."""

import numpy as np

from deliberation.engine.groupings.crowd import Crowd, Numbers

LEVELS = 40
TRAITS_FIRST = 10**6


def unevenness(groups: Numbers, values: Numbers, count: int) -> int:
    """Pairs that share a group and a value, beyond those that an even spread over groups has."""
    shared = np.unique(values * count + groups, return_counts=True)[1]
    each, extra = np.divmod(np.bincount(values), count)
    floor = count * each * (each - 1) // 2 + extra * each
    return int((shared * (shared - 1) // 2).sum() - floor.sum())


def faults(crowd: Crowd, plan: Numbers) -> tuple[int, int]:
    """How far the traits are from even, and what the meetings cost above a floor."""
    uneven = again = 0
    for number, groups in enumerate(plan):
        uneven += sum(unevenness(groups, values, crowd.groups) for values in crowd.traits)
        again += sum(unevenness(groups, earlier, crowd.groups) for earlier in plan[:number])
        if crowd.met is not None:
            members = np.split(np.argsort(groups), np.cumsum(np.bincount(groups))[:-1])
            again += sum(int(crowd.met[np.ix_(group, group)].sum()) for group in members) // 2
    return uneven, again


def anneal(crowd: Crowd, plan: Numbers, steps: int, hot: float, cold: float) -> Numbers:
    """The best plan seen at the end of any temperature, which is no worse than `plan`."""
    uneven, again = faults(crowd, plan)
    if not (uneven or again) or crowd.groups == 1:
        return plan
    from deliberation.engine.groupings.swapping import swap

    rounds, groups = len(plan), crowd.groups
    starts = np.cumsum([0] + [groups] * rounds + [values.max() + 1 for values in crowd.traits])
    cells = np.ascontiguousarray(np.concatenate([plan, crowd.traits]).T + starts[:-1])
    crossed = np.zeros((rounds, groups, starts[-1]), np.int16)
    np.add.at(crossed, (np.arange(rounds)[:, None, None], plan[:, :, None], cells), 1)
    seated = np.argsort(plan, kind="stable")
    bounds = np.array([np.cumsum([0, *np.bincount(row)]) for row in plan])
    met = np.zeros((0, 0), np.int16) if crowd.met is None else crowd.met
    trait_weight = 1 if rounds == 1 and crowd.met is None else TRAITS_FIRST
    weights = np.array([1] * rounds + [trait_weight] * len(crowd.traits))

    least = excess = uneven * trait_weight + again
    for level in range(LEVELS):
        heat, seed = hot + (cold - hot) * level / (LEVELS - 1), int(crowd.lots.integers(2**62))
        excess = swap(
            cells, crossed, seated, bounds, met, weights, excess, steps // LEVELS, seed, heat
        )
        if excess < least:
            least, plan = excess, np.ascontiguousarray((cells - starts[:-1]).T[:rounds])
    return plan
