"""Permuted blocks in which a place that is given up goes to the next arrival."""

import random
from collections.abc import Hashable, Mapping


def next_in_blocks[T: Hashable](weights: Mapping[T, int], held: Mapping[T, int], seed: str) -> T:
    """The level of the first free place, where `held` counts the places in use by level.

    A block has each level as often as its weight, in an order that the seed and the block's
    number settle. Only counts are needed, so nothing has to be done when somebody leaves.
    """
    block = min(held.get(level, 0) // weight for level, weight in weights.items())
    levels = [level for level, weight in weights.items() for _ in range(weight)]
    random.Random(f"{seed}/{block}").shuffle(levels)
    in_use = {level: held.get(level, 0) - block * weight for level, weight in weights.items()}
    for level in levels:
        in_use[level] -= 1
        if in_use[level] < 0:
            break
    return level
