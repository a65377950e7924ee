"""Votes as arrays."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]

WARMER, NO_CHANGE, COOLER = -1, 0, 1
NAMES = {WARMER: "warmer", NO_CHANGE: "no change", COOLER: "cooler"}


class Votes:
    """One entry a vote, each person's oldest first. `Votes()` is none at all.

    People are numbers or strings, and temperatures are in °C. `features` are other measurements,
    NaN where missing. `places` are labels, such as each vote's room, "" where missing.
    `weight` is how far each vote is trusted, 1 unless given.
    """

    def __init__(
        self,
        person: ArrayLike = (),
        temperature: ArrayLike = (),
        preference: ArrayLike = (),
        features: Mapping[str, ArrayLike] | None = None,
        places: Mapping[str, ArrayLike] | None = None,
        weight: ArrayLike = 1.0,
    ) -> None:
        self.person: NDArray[Any] = np.asarray(person)
        self.temperature: Floats = np.asarray(temperature, float)
        if not np.isin(preference, (WARMER, NO_CHANGE, COOLER)).all():
            raise ValueError("A preference is -1, 0 or 1.")
        self.preference: NDArray[np.int64] = np.asarray(preference, np.int64)
        self.features = {name: np.asarray(x, float) for name, x in (features or {}).items()}
        self.places = {name: np.asarray(x) for name, x in (places or {}).items()}
        self.weight: Floats = np.broadcast_to(np.asarray(weight, float), self.person.shape)
        others = [self.temperature, self.preference, *self.features.values(), *self.places.values()]
        if any(column.shape != (len(self.person),) for column in others):
            raise ValueError("Every column needs one entry for each vote.")
        if not np.isfinite(self.temperature).all():
            raise ValueError("Every vote needs a temperature.")

    def __len__(self) -> int:
        return len(self.person)

    def __getitem__(self, rows: NDArray[Any] | slice) -> "Votes":
        return Votes(
            self.person[rows],
            self.temperature[rows],
            self.preference[rows],
            {name: column[rows] for name, column in self.features.items()},
            {name: column[rows] for name, column in self.places.items()},
            self.weight[rows],
        )
