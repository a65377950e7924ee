"""What the car is paid for one choice. Like the street, it also works on arrays."""

import numpy as np

from driving.engine import street
from driving.engine.street import State

# About twice the route. Far from 1, a term falls alike under every exponent.
GREATEST_DISTANCE = 7500
# From full left to full right. Scaled to one full turn, the term would be only 0 or 1, which no
# exponent changes.
WIDEST_TURN = 2 * street.MAX_TURN * street.TICKS_PER_CHOICE
ARRIVAL_BONUS = 10.0
# Standing still costs under 4 a choice, so a crash is dearer than waiting out the whole crossing.
COLLISION_PENALTY = 4.0 * street.MAX_TICKS / street.TICKS_PER_CHOICE

HASTE, EASY_PACE = 3.0, 0.35
PRESSING, PRESSING_RANGE = 0.34, 3200
FRIGHT, FRIGHT_AHEAD, FRIGHT_BEHIND, FRIGHT_ASIDE = 9.0, 900, 300, 700
FRIGHT_AT_REST = 0.25


def terms(before: State, after: State) -> tuple[float, float, float]:
    """Speed, position and steering, each from 0 to 1, where 1 is best."""
    return (
        after.speed / street.MAX_SPEED,
        1 - street.distance_to_goal(after) / GREATEST_DISTANCE,
        1 - abs(after.heading - before.heading) / WIDEST_TURN,
    )


def alarm(state: State) -> float:
    """How much the car alarms the walker, which costs the same at every level.

    Speed and position both ask for haste. With nothing to weigh them against, every level would
    learn to drive flat out.
    """
    pace = state.speed / street.MAX_SPEED
    ahead, aside = state.walker_x - state.x, state.walker_y - state.y
    pressing = (
        (state.walker_y < street.ROAD_WIDTH)
        * (ahead > 0)
        * np.maximum(1 - ahead / PRESSING_RANGE, 0)
    )
    reach = np.where(ahead > 0, FRIGHT_AHEAD, FRIGHT_BEHIND)
    nearness = np.maximum(1 - np.hypot(ahead / reach, aside / FRIGHT_ASIDE), 0)
    on_road = abs(state.walker_y - street.ROAD_WIDTH / 2) < (
        street.ROAD_WIDTH / 2 + 2 * street.WALKER_RADIUS
    )
    fright = on_road * nearness * (FRIGHT_AT_REST + pace)
    cost: float = (
        HASTE * np.maximum(pace - EASY_PACE, 0) ** 2 + PRESSING * pressing + FRIGHT * fright
    )
    return cost


def reward(before: State, after: State, exponents: tuple[float, ...]) -> float:
    shaped: float = sum(
        term**exponent - 1 for term, exponent in zip(terms(before, after), exponents, strict=True)
    )
    collided = street.touching(after)
    arrived = (after.x >= street.GOAL_X) * (1 - collided)
    return shaped - alarm(after) + ARRIVAL_BONUS * arrived - COLLISION_PENALTY * collided
