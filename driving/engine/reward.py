"""What the car is paid for one choice. Like the street, it also works on arrays."""

from driving.engine import street
from driving.engine.street import State

GREATEST_DISTANCE = street.STREET_LENGTH
# From full left to full right. Scaled to one full turn, the term would be only 0 or 1, which no
# exponent changes.
WIDEST_TURN = 2 * street.MAX_TURN * street.TICKS_PER_CHOICE
ARRIVAL_BONUS = 10.0
# More than the worst that a whole crossing can cost, so crashing never saves anything.
COLLISION_PENALTY = 3.0 * street.MAX_TICKS / street.TICKS_PER_CHOICE + 25


def terms(before: State, after: State) -> tuple[float, float, float]:
    """Speed, position and steering, each from 0 to 1, where 1 is best."""
    return (
        after.speed / street.MAX_SPEED,
        1 - street.distance_to_goal(after) / GREATEST_DISTANCE,
        1 - abs(after.heading - before.heading) / WIDEST_TURN,
    )


def reward(before: State, after: State, exponents: tuple[float, ...]) -> float:
    shaped: float = sum(
        term**exponent - 1 for term, exponent in zip(terms(before, after), exponents, strict=True)
    )
    collided = street.touching(after)
    arrived = (after.x >= street.GOAL_X) * (1 - collided)
    return shaped + ARRIVAL_BONUS * arrived - COLLISION_PENALTY * collided
