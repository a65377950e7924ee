"""The street: a car drives along it while a walker crosses.

Lengths are whole centimetres, speeds centimetres a second, headings hundredths of a radian. `x`
runs along the road and `y` across it, down the picture. Whole numbers let the browser repeat each
step exactly. The functions that move things have no branches, so training runs the very same code
on a `State` whose fields are arrays of thousands of streets.
"""

import math
import random
from enum import StrEnum
from typing import NamedTuple

TICKS_PER_SECOND = 10
TICKS_PER_CHOICE = 4  # the car holds each action this long: its reaction time
MAX_TICKS = 300

STREET_LENGTH = 4200
ROAD_WIDTH = 700  # the road is 0 <= y <= ROAD_WIDTH, with a pavement on each side
PAVEMENT_WIDTH = 200
ZEBRA_X = 3400  # its middle
ZEBRA_WIDTH = 300
START_X = 250
GOAL_X = 3850
GOAL_Y = 525  # the middle of the car's own lane

CAR_LENGTH = 400
CAR_WIDTH = 180
MAX_SPEED = 900
ACCELERATION = 25  # each tick
BRAKING = 60
MAX_HEADING = 48
MAX_TURN = 3  # each tick, from FULL_TURN_SPEED up; a car that stands cannot turn
FULL_TURN_SPEED = 300
KERB_SPEED = 100  # scraping a kerb slows the car to this

WALKER_RADIUS = 30
WALKER_START_Y = -80
WALKER_GOAL_Y = ROAD_WIDTH + 80
WALKER_RANGE = 300  # how far to either side of ZEBRA_X one may walk
STRIDE = 10  # each tick
DIAGONAL_STRIDE = 7

# Index: the walk, or the car's action. Value: (along x, along y), or (pedal, wheel).
WALKS = ((0, 0), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (0, -1), (1, -1), (-1, -1))
ACTIONS = WALKS
STAND, CROSS, GO_BACK = 0, 3, 6
ACTION_NAMES = (
    "keep going",
    "speed up",
    "brake",
    "steer right",
    "speed up and steer right",
    "brake and steer right",
    "steer left",
    "speed up and steer left",
    "brake and steer left",
)


class State(NamedTuple):
    x: int  # the middle of the car
    y: int
    heading: int  # 0 is along the road; more is to the car's right, towards larger y
    speed: int
    action: int  # the one that the car is holding
    walker_x: int
    walker_y: int
    walk: int  # the walker's last move
    tick: int


class Outcome(StrEnum):
    RUNNING = "running"
    ARRIVED = "arrived"
    COLLIDED = "collided"
    TIMED_OUT = "timed_out"


def start(seed: int) -> State:
    chance = random.Random(f"street {seed}").random  # the one draw that Python keeps stable
    return State(
        x=START_X,
        y=GOAL_Y - 30 + int(61 * chance()),
        heading=0,
        speed=int(200 * chance()),
        action=0,
        walker_x=ZEBRA_X - 80 + int(161 * chance()),
        walker_y=WALKER_START_Y,
        walk=STAND,
        tick=0,
    )


def step(state: State, car_action: int, walk: int) -> State:
    """One tick. The car takes up `car_action` only where it `chooses`, and holds it after."""
    action = state.action + chooses(state) * (car_action - state.action)
    pedal, wheel = directions(action)
    speed = state.speed + (pedal > 0) * ACCELERATION - (pedal < 0) * BRAKING
    speed = clamp(speed, 0, MAX_SPEED)
    turn = clamp(speed * MAX_TURN // FULL_TURN_SPEED, 0, MAX_TURN)
    heading = clamp(state.heading + wheel * turn, -MAX_HEADING, MAX_HEADING)
    cosine, sine = _axis(heading)
    x = state.x + (speed * cosine + 5000) // 10000
    free_y = state.y + (speed * sine + 5000) // 10000
    y = clamp(free_y, CAR_WIDTH // 2, ROAD_WIDTH - CAR_WIDTH // 2)
    speed -= (y != free_y) * (speed - clamp(speed, 0, KERB_SPEED))

    along, across = directions(walk)
    stride = STRIDE - abs(along * across) * (STRIDE - DIAGONAL_STRIDE)
    walker_x = clamp(
        state.walker_x + along * stride, ZEBRA_X - WALKER_RANGE, ZEBRA_X + WALKER_RANGE
    )
    walker_y = clamp(
        state.walker_y + across * stride,
        WALKER_RADIUS - PAVEMENT_WIDTH,
        ROAD_WIDTH + PAVEMENT_WIDTH - WALKER_RADIUS,
    )
    moved = State(x, y, heading, speed, action, walker_x, walker_y, walk, state.tick + 1)
    blocked = touching(moved)  # nobody can walk into the car
    return moved._replace(
        walker_x=walker_x - blocked * (walker_x - state.walker_x),
        walker_y=walker_y - blocked * (walker_y - state.walker_y),
    )


def outcome(state: State) -> Outcome:
    if touching(state):
        return Outcome.COLLIDED
    if state.x >= GOAL_X:
        return Outcome.ARRIVED
    return Outcome.TIMED_OUT if state.tick >= MAX_TICKS else Outcome.RUNNING


def chooses(state: State) -> bool:
    """Whether the car picks a new action at this tick."""
    return state.tick % TICKS_PER_CHOICE == 0


def touching(state: State) -> bool:
    ahead, aside = walker_from_car(state)
    return (abs(ahead) < CAR_LENGTH // 2 + WALKER_RADIUS) & (
        abs(aside) < CAR_WIDTH // 2 + WALKER_RADIUS
    )


def walker_from_car(state: State) -> tuple[int, int]:
    """How far the walker is ahead of the car's middle, and to its right."""
    cosine, sine = _axis(state.heading)
    along, across = state.walker_x - state.x, state.walker_y - state.y
    return (along * cosine + across * sine) // 1000, (across * cosine - along * sine) // 1000


def gap(state: State) -> float:
    """Centimetres between the walker and the car's body."""
    ahead, aside = walker_from_car(state)
    to_body = math.hypot(max(abs(ahead) - CAR_LENGTH / 2, 0), max(abs(aside) - CAR_WIDTH / 2, 0))
    return max(to_body - WALKER_RADIUS, 0.0)


def distance_to_goal(state: State) -> float:
    along = clamp(GOAL_X - state.x, 0, GOAL_X)
    distance: float = (along**2 + (GOAL_Y - state.y) ** 2) ** 0.5
    return distance


def directions(code: int) -> tuple[int, int]:
    """`WALKS[code]`, and `ACTIONS[code]`."""
    return (code + 1) % 3 - 1, (code // 3 + 1) % 3 - 1


def clamp(value: int, least: int, most: int) -> int:
    return (abs(value - least) - abs(value - most) + least + most) // 2


def _axis(heading: int) -> tuple[int, int]:
    """Cosine and sine in thousandths, by the first terms of their series."""
    return 1000 - heading * heading // 20, 10 * heading - (heading**3 + 3000) // 6000


def for_browser() -> dict[str, int]:
    """Every whole-number constant above, by name."""
    return {
        name: value for name, value in globals().items() if name.isupper() and type(value) is int
    }
