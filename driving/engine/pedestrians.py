"""Simulated walkers: early and late, brisk and slow, careful, heedless and contrary."""

import random
from bisect import bisect
from itertools import accumulate
from typing import NamedTuple

from driving.engine import street
from driving.engine.street import State, clamp

STANDS, TURNS_BACK, CHARGES = range(3)


class Walker(NamedTuple):
    """Call it with a state to get its walk. Like the street, it also works on arrays."""

    sets_off: int  # tick
    pace: int  # walks on this many ticks in ten
    drift: int  # -1, 0 or 1: cuts the crossing on a slant
    wary_of: int  # waits at the kerb for a car that is due within this many ticks
    dithers_at: int  # tick
    dithers_for: int  # ticks
    dithers_by: int  # STANDS, TURNS_BACK, or CHARGES at the car

    def __call__(self, state: State) -> int:
        ahead = state.walker_x - state.x
        car_is_due = (ahead > -street.CAR_LENGTH) & (
            ahead * street.TICKS_PER_SECOND < self.wary_of * state.speed
        )
        waits = car_is_due & (state.walker_y < -street.WALKER_RADIUS) & (self.wary_of > 0)
        dithers = (state.tick >= self.dithers_at) & (
            state.tick < self.dithers_at + self.dithers_for
        )
        walks = (
            (state.tick >= self.sets_off)
            & (state.walker_y < street.WALKER_GOAL_Y)
            & (state.tick * self.pace % 10 < self.pace)
        )
        onward = (1 - waits) * (street.CROSS + self.drift % 3)
        side = clamp((state.y - state.walker_y + street.STRIDE) // (2 * street.STRIDE), -1, 1)
        at_car = clamp(-ahead, -1, 1) % 3 + 3 * (side % 3)
        turns_back, charges = self.dithers_by == TURNS_BACK, self.dithers_by == CHARGES
        astray = turns_back * street.GO_BACK + charges * at_car
        return walks * (dithers * astray + (1 - dithers) * onward)


def walker(seed: int) -> Walker:
    chance = random.Random(f"walker {seed}").random

    def among(*spans: tuple[float, int, int]) -> int:
        """Each span is its share, its least value and its greatest."""
        bounds = list(accumulate(share for share, _, _ in spans[:-1]))
        _, least, most = spans[bisect(bounds, chance())]
        return least + int((most - least + 1) * chance())

    ever = street.MAX_TICKS
    sets_off = among((0.85, 0, 15), (0.09, 16, 100), (0.06, ever, ever))
    dithers_by = among((0.55, STANDS, STANDS), (0.45, TURNS_BACK, CHARGES))
    dithers_for = among((0.55, 0, 0), (0.32, 5, 30), (0.07, 31, 80), (0.06, ever, ever))
    return Walker(
        sets_off=sets_off,
        pace=among((0.7, 10, 10), (0.3, 6, 9)),
        drift=among((0.55, 0, 0), (0.45, -1, 1)),
        wary_of=among((0.75, 0, 0), (0.25, 15, 40)),
        dithers_at=sets_off + among((1, 10, 75)),
        # No car could get past somebody who blocked it for ever.
        dithers_for=min(dithers_for, 80) if dithers_by == CHARGES else dithers_for,
        dithers_by=dithers_by,
    )
