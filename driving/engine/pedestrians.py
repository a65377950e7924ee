"""Simulated walkers: early and late, brisk and slow, careful and heedless."""

import random
from typing import NamedTuple

from driving.engine import street
from driving.engine.street import State


class Walker(NamedTuple):
    """Call it with a state to get its walk. Like the street, it also works on arrays."""

    sets_off: int  # tick
    pace: int  # walks on this many ticks in ten
    drift: int  # -1, 0 or 1: cuts the crossing on a slant
    wary_of: int  # waits at the kerb for a car that is due within this many ticks
    dithers_at: int  # tick
    dithers_for: int  # ticks
    turns_back: int  # 1 if it dithers by walking back, 0 if by standing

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
        return walks * (dithers * self.turns_back * street.GO_BACK + (1 - dithers) * onward)


def walker(seed: int) -> Walker:
    chance = random.Random(f"walker {seed}").random
    sets_off = int((45 if chance() < 0.92 else 150) * chance())
    return Walker(
        sets_off=sets_off,
        pace=10 if chance() < 0.6 else 6 + int(4 * chance()),
        drift=0 if chance() < 0.7 else 1 - 2 * int(2 * chance()),
        wary_of=0 if chance() < 0.75 else 15 + int(25 * chance()),
        dithers_at=sets_off + 10 + int(65 * chance()),
        dithers_for=0 if chance() < 0.55 else 5 + int((30 if chance() < 0.85 else 90) * chance()),
        turns_back=int(chance() < 0.3),
    )
