from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

type Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Agent:
    title: str
    description: str
    concession: Callable[[float, Floats], float | Floats]
    """From 0 (it demands its best deal) to 1 (it takes the least that it can accept).

    It is given the share of the deadline that has passed and, for each negotiation under way, how
    far the other side's offers have improved on their first, on that same scale. It never sees
    the other side's preferences.
    """
