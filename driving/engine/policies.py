"""The 125 learned policies: small networks in whole numbers, which a browser repeats exactly."""

import hashlib
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from driving.engine.levels import ALL_LEVELS, NEUTRAL, Levels
from driving.engine.senses import sense
from driving.engine.street import State

__all__ = ["ALL_LEVELS", "FINGERPRINT", "NEUTRAL", "Levels", "Policy", "policy"]

SCALE = 4096  # a weight of 1
FINGERPRINT = hashlib.sha256(b"untrained").hexdigest()[:16]
type Whole = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Policy:
    levels: Levels
    layers: tuple[tuple[Whole, Whole], ...]  # weights[output][input], and biases[output]

    def scores(self, senses: Whole) -> Whole:
        signal = senses
        for weights, biases in self.layers[:-1]:
            signal = np.maximum((signal @ weights.T + biases) // SCALE, 0)
        weights, biases = self.layers[-1]
        return signal @ weights.T + biases

    def act(self, state: State) -> int:
        """The action with the highest score; of equals, the first."""
        return int(self.scores(np.array(sense(state))).argmax())

    def values(self, state: State) -> tuple[float, ...]:
        return tuple((self.scores(np.array(sense(state))) / SCALE / 256).tolist())

    def for_browser(self) -> dict[str, object]:
        layers = [{"weights": w.tolist(), "biases": b.tolist()} for w, b in self.layers]
        return {"scale": SCALE, "layers": layers}


@cache
def policy(levels: Levels) -> Policy:
    """Untrained as yet: it only speeds up."""
    hidden = (np.zeros((2, 12), np.int64), np.zeros(2, np.int64))
    return Policy(levels, (hidden, (np.zeros((9, 2), np.int64), np.eye(9, dtype=np.int64)[1])))
