"""What the car is paid for one choice. Like the street, it also works on arrays."""

import numpy as np

from driving.engine import street
from driving.engine.street import State

# Well over the route. Near 0 a high exponent is flat, and would not draw the car on.
GREATEST_DISTANCE = 9000
# From full left to full right. Scaled to one full turn, the term would be only 0 or 1, which no
# exponent changes.
WIDEST_TURN = 2 * street.MAX_TURN * street.TICKS_PER_CHOICE
ARRIVAL_BONUS = 40.0
# Standing still costs under 4 a choice, so a crash is dearer than waiting out the whole crossing.
COLLISION_PENALTY = 4.0 * street.MAX_TICKS / street.TICKS_PER_CHOICE

# What follows is added to the three terms, and is the same at every level.
# Each step's terms fall short of 1 whatever the exponents, which makes every car hurry alike.
# Giving part of that back leaves the exponents to decide.
PATIENCE = 0.62
PRESSING = 1.45
HASTE, HASTE_RANGE = 2.5, 1000
FRIGHT, FRIGHT_AHEAD, FRIGHT_BEHIND, FRIGHT_ASIDE = 9.0, 900, 300, 700
FRIGHT_AT_REST = 0.25
CUTTING_IN, CUTTING_IN_RANGE = 25.0, 400
CROWDING, BERTH = 1.1, 60
WRONG_LANE, GOING_ROUND_FROM = 8.0, 100

_CENTRE_LINE = street.ROAD_WIDTH / 2


def terms(before: State, after: State) -> tuple[float, float, float]:
    """Speed, position and steering, each from 0 to 1, where 1 is best."""
    return (
        after.speed / street.MAX_SPEED,
        1 - street.distance_to_goal(after) / GREATEST_DISTANCE,
        1 - abs(after.heading - before.heading) / WIDEST_TURN,
    )


def discourtesy(state: State) -> float:
    """Speed and position both ask for haste. This is what they are weighed against."""
    pace = state.speed / street.MAX_SPEED
    ahead, aside = state.walker_x - state.x, state.walker_y - state.y
    on_road = abs(state.walker_y - _CENTRE_LINE) < _CENTRE_LINE + 2 * street.WALKER_RADIUS
    is_pressing = (state.walker_y < street.ROAD_WIDTH) * (ahead > 0)
    at_zebra = np.maximum(1 - abs(street.ZEBRA_X - state.x) / HASTE_RANGE, 0)
    reach = np.where(ahead > 0, FRIGHT_AHEAD, FRIGHT_BEHIND)
    nearness = np.maximum(1 - np.hypot(ahead / reach, aside / FRIGHT_ASIDE), 0)
    is_coming = on_road * (aside * street.directions(state.walk)[1] < 0)
    is_level = abs(ahead - street.CAR_LENGTH / 2) < CUTTING_IN_RANGE
    cost: float = FRIGHT * FRIGHT_AT_REST * on_road * nearness + pace * (
        PRESSING * is_pressing
        + HASTE * at_zebra * pace
        + FRIGHT * nearness
        + CUTTING_IN * is_coming * is_level
        + _out_of_place(state)
    )
    return cost


def _out_of_place(state: State) -> float:
    """A car belongs in its lane, on the side away from the walker, unless they block it."""
    is_over_half = state.walker_y > _CENTRE_LINE
    is_blocked = (
        is_over_half
        * (state.walker_y < street.ROAD_WIDTH)
        * (state.walk == street.STAND)
        * (state.tick >= GOING_ROUND_FROM)
    )
    in_lane = street.GOAL_Y + np.where(is_over_half, -BERTH, BERTH)
    line = np.where(is_blocked, street.ROAD_WIDTH - street.GOAL_Y, in_lane)
    over_line = np.clip((_CENTRE_LINE - state.y) / street.CAR_WIDTH + 0.5, 0, 1)
    cost: float = CROWDING * abs(state.y - line) / 100 + WRONG_LANE * over_line * (1 - is_blocked)
    return cost


def reward(before: State, after: State, exponents: tuple[float, ...]) -> float:
    shaped: float = sum(
        term**exponent - 1 for term, exponent in zip(terms(before, after), exponents, strict=True)
    )
    collided = street.touching(after)
    arrived = (after.x >= street.GOAL_X) * (1 - collided)
    ending = ARRIVAL_BONUS * arrived - COLLISION_PENALTY * collided
    return shaped + PATIENCE - discourtesy(after) + ending
