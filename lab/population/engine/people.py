"""A finished population, as arrays with one entry for each person."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

type Ints = NDArray[np.int64]
type Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Attribute:
    levels: tuple[str, ...]
    codes: Ints
    """Each one's position in `levels`."""


@dataclass(frozen=True)
class People:
    neighbourhood: Attribute
    """Its levels are spelt as in the tables."""
    names: tuple[str, ...]
    """Of the neighbourhoods, to show."""
    attributes: Mapping[str, Attribute]
    """By the tables' headings, in the order in which they were added."""
    years: Ints | None
    """Each one's age, if any table gives ages."""
    household: Ints
    """Numbered from 0."""

    def __len__(self) -> int:
        return len(self.household)
