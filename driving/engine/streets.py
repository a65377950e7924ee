"""Many streets at once, run by the street's own code with an array in each field."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from driving.engine import street
from driving.engine.pedestrians import Walker, walker
from driving.engine.street import State

type Columns = NDArray[np.int32]  # a row for each field, and a column for each street


def set_up(seeds: Sequence[int]) -> tuple[Columns, Columns]:
    """The first states and the walkers."""
    return (
        np.array([street.start(seed) for seed in seeds], np.int32).T.copy(),
        np.array([walker(seed) for seed in seeds], np.int32).T.copy(),
    )


def as_state(states: Columns) -> Any:
    return State(*states)


def as_walker(walkers: Columns) -> Any:
    return Walker(*walkers)


def has_ended(states: Columns) -> NDArray[np.bool_]:
    state = as_state(states)
    ended = street.touching(state) | (state.x >= street.GOAL_X) | (state.tick >= street.MAX_TICKS)
    return np.asarray(ended)


def tick(states: Columns, walkers: Columns, actions: Any) -> Columns:
    """A street whose crossing has ended stays as it is."""
    state = as_state(states)
    moved = np.array(street.step(state, actions, as_walker(walkers)(state)), np.int32)
    return np.where(has_ended(states), states, moved)
