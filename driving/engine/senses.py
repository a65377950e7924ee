"""What the car sees. Whole numbers, where about `UNIT` is large; it also works on arrays."""

from driving.engine import street
from driving.engine.street import State, clamp

UNIT = 256


def sense(state: State) -> tuple[int, ...]:
    ahead, aside = street.walker_from_car(state)
    along, across = street.directions(state.walk)
    return (
        (state.x - 2000) // 4,
        (state.y - 350) * 2,
        state.heading * 12,
        (state.speed - 300) * 3 // 2,
        (state.walker_x - street.ZEBRA_X),
        (state.walker_y - 350),
        along * 128,
        across * 256,
        clamp(state.walker_x - state.x, -400, 1200) - 600,
        clamp(aside, -400, 400),
        clamp(ahead, -300, 500),
        clamp(state.walker_y - state.y, -300, 300) * 3 // 2,
        (state.tick - 100) * 4,
    )
