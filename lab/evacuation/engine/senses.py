"""What a pedestrian sees and can do, and the words for both."""

from itertools import product
from operator import itemgetter

from explanations.engine.policies.discretisers import Discretiser, Predicate
from foundation.messages import _

AHEAD, AHEAD_LEFT, AHEAD_RIGHT, LEFT, RIGHT, BACK, WAIT = range(7)
ACTIONS = {
    AHEAD: _("go ahead"),
    AHEAD_LEFT: _("bear left"),
    AHEAD_RIGHT: _("bear right"),
    LEFT: _("step left"),
    RIGHT: _("step right"),
    BACK: _("step back"),
    WAIT: _("wait"),
}
TURNS = (0, -1, 1, -2, 2, 4)
"""Of each action that moves, in eighths of a circle. The first five are also the sectors seen."""

# For each sector: clear; something two squares off; blocked; not clear; not blocked.
_SECTORS = {
    "ahead": (
        _("it is clear ahead"),
        _("something is two steps ahead"),
        _("the next step ahead is blocked"),
        _("something is ahead"),
        _("the next step ahead is free"),
    ),
    "ahead_left": (
        _("it is clear to the front left"),
        _("something is two steps to the front left"),
        _("the next step to the front left is blocked"),
        _("something is to the front left"),
        _("the next step to the front left is free"),
    ),
    "ahead_right": (
        _("it is clear to the front right"),
        _("something is two steps to the front right"),
        _("the next step to the front right is blocked"),
        _("something is to the front right"),
        _("the next step to the front right is free"),
    ),
    "left": (
        _("it is clear on the left"),
        _("something is two steps to the left"),
        _("the next step left is blocked"),
        _("something is on the left"),
        _("the next step left is free"),
    ),
    "right": (
        _("it is clear on the right"),
        _("something is two steps to the right"),
        _("the next step right is blocked"),
        _("something is on the right"),
        _("the next step right is free"),
    ),
}
SECTORS = len(_SECTORS)


def _sector(place: int, name: str) -> Predicate:
    clear, near, blocked, not_clear, not_blocked = _SECTORS[name]
    values = {"clear": clear, "near": near, "blocked": blocked}
    sides = [(clear, not_clear), (not_blocked, blocked)]
    return Predicate.bands(name, itemgetter(place), [1, 2], values, sides=sides)


DISCRETISER = Discretiser(
    [
        Predicate.flag("exit", itemgetter(0), _("the exit is close"), _("the exit is not close")),
        *(_sector(place, name) for place, name in enumerate(_SECTORS, 1)),
    ],
    ACTIONS,
)
SITUATIONS = [DISCRETISER(seen) for seen in product(range(2), *[range(3)] * SECTORS)]
"""By view: a number whose digits in base 3 are the exit's closeness and then each sector."""
