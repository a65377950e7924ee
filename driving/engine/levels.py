"""The 125 settings of the reward."""

from itertools import product
from typing import NamedTuple

LOWEST, HIGHEST = -2, 2
EXPONENTS = {-2: 1 / 3, -1: 1 / 2, 0: 1.0, 1: 2.0, 2: 3.0}


class Levels(NamedTuple):
    """A higher level punishes a shortfall in that term more."""

    speed: int = 0
    position: int = 0
    steering: int = 0


NEUTRAL = Levels()
ALL_LEVELS = tuple(Levels(*levels) for levels in product(EXPONENTS, repeat=3))
