"""The 125 learned policies: small networks in whole numbers, which a browser repeats exactly."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from driving.engine import street
from driving.engine.levels import ALL_LEVELS, NEUTRAL, Levels
from driving.engine.senses import UNIT, sense
from driving.engine.street import State
from foundation.messages import InputError

__all__ = ["ALL_LEVELS", "FINGERPRINT", "NEUTRAL", "Levels", "Policy", "policy"]

SCALE = 4096  # a weight of 1
SHIPPED = Path(__file__).with_name("policies.json")

type Whole = NDArray[np.int64]
type Layers = tuple[tuple[Whole, Whole], ...]  # weights[output][input], and biases[output]


@dataclass(frozen=True, eq=False)
class Policy:
    levels: Levels
    layers: Layers

    def scores(self, senses: Whole) -> Whole:
        """One for each action. Given a row of senses for each street, a row of scores for each."""
        signal = senses
        for weights, biases in self.layers[:-1]:
            signal = np.maximum((signal @ weights.T + biases) // SCALE, 0)
        weights, biases = self.layers[-1]
        return signal @ weights.T + biases

    def act(self, state: State) -> int:
        """The action with the highest score; of equals, the first."""
        return int(self.scores(np.array(sense(state))).argmax())

    def values(self, state: State) -> tuple[float, ...]:
        """The learned preference for each action, as log-odds. These are not expected returns."""
        return tuple((self.scores(np.array(sense(state))) / (SCALE * UNIT)).tolist())

    def for_browser(self) -> dict[str, object]:
        return {"scale": SCALE, "layers": _as_data(self.layers)}


@dataclass(frozen=True, eq=False)
class PolicySet:
    """A network whose last three inputs are the levels. Fixing those gives one policy."""

    layers: Layers

    @classmethod
    def from_json(cls, text: bytes) -> "PolicySet":
        try:
            layers = tuple(
                (np.array(each["weights"], np.int64), np.array(each["biases"], np.int64))
                for each in json.loads(text)
            )
            width = len(sense(street.start(0))) + len(NEUTRAL)
            for weights, biases in layers:
                if weights.shape != (*biases.shape, width):
                    raise ValueError("The layers do not fit together.")
                (width,) = biases.shape
            if width != len(street.ACTIONS):
                raise ValueError("The last layer does not score each action.")
        except (KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
            raise InputError("This is not a file that `cmas driving train` wrote.") from error
        return cls(layers)

    def to_json(self) -> str:
        return json.dumps(_as_data(self.layers), separators=(",", ":")) + "\n"

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights or the street's measurements, as a replay would."""
        both = self.to_json() + json.dumps(street.for_browser(), sort_keys=True)
        return hashlib.sha256(both.encode()).hexdigest()[:16]

    def __getitem__(self, levels: Levels) -> Policy:
        if levels not in ALL_LEVELS:
            raise ValueError(f"Levels are three whole numbers from -2 to 2, not {levels}.")
        (weights, biases), *rest = self.layers
        of_senses, of_levels = np.hsplit(weights, [-len(levels)])
        first = (of_senses.copy(), biases + of_levels @ np.array(levels) * UNIT)
        return Policy(Levels(*levels), (first, *rest))


def _as_data(layers: Layers) -> list[dict[str, object]]:
    return [{"weights": weights.tolist(), "biases": biases.tolist()} for weights, biases in layers]


POLICIES = PolicySet.from_json(SHIPPED.read_bytes())
FINGERPRINT = POLICIES.fingerprint


@cache
def policy(levels: Levels) -> Policy:
    return POLICIES[levels]
