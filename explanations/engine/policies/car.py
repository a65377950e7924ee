"""The self-driving car's predicates, in its own voice, and four discretisers made of them."""

from driving.engine import street
from driving.engine.street import State
from explanations.engine.policies.discretisers import Discretiser, Predicate
from foundation.messages import _

ACTIONS = {
    street.ACTIONS.index(pedal_and_wheel): words
    for pedal_and_wheel, words in {
        (0, 0): _("hold my speed"),
        (1, 0): _("speed up"),
        (-1, 0): _("brake"),
        (0, 1): _("steer right"),
        (1, 1): _("speed up and steer right"),
        (-1, 1): _("brake and steer right"),
        (0, -1): _("steer left"),
        (1, -1): _("speed up and steer left"),
        (-1, -1): _("brake and steer left"),
    }.items()
}
_ZEBRA_REACHED = street.ZEBRA_X - street.ZEBRA_WIDTH // 2 - street.CAR_LENGTH // 2
_MARGIN = 50  # centimetres beside the car that still count as its path

SPEED = Predicate.bands(
    "speed",
    lambda state: state.speed / street.MAX_SPEED,
    (0.1, 0.45, 0.85),
    {
        "crawling": _("I am barely moving"),
        "slow": _("I am going slowly"),
        "medium": _("I am at medium speed"),
        "fast": _("I am going fast"),
    },
    _("My speed"),
    [
        (_("I am barely moving"), _("I am moving")),
        (_("I am below medium speed"), _("I am at medium speed or more")),
        (_("I am not going fast"), _("I am going fast")),
    ],
)
ZEBRA = Predicate.bands(
    "zebra",
    lambda state: state.x - _ZEBRA_REACHED,
    (-1400, -700, -300, 0),
    {
        "far": _("the crossing is over 14 m away"),
        "ahead": _("the crossing is 7 to 14 m away"),
        "near": _("the crossing is 3 to 7 m away"),
        "close": _("the crossing is within 3 m"),
        "reached": _("I am on or past the crossing"),
    },
    _("How far the crossing is"),
    [
        (_("the crossing is over 14 m away"), _("I have 14 m or less to go to the crossing")),
        (_("the crossing is over 7 m away"), _("I have 7 m or less to go to the crossing")),
        (_("the crossing is over 3 m away"), _("I have 3 m or less to go to the crossing")),
        (_("I have not reached the crossing"), _("I am on or past the crossing")),
    ],
)
LANE = Predicate.bands(
    "lane",
    lambda state: state.y,
    ((street.ROAD_WIDTH + street.CAR_WIDTH) // 2, street.GOAL_Y + 40),
    {
        "out": _("I am over the centre line"),
        "own": _("I am in the middle of my lane"),
        "kerb": _("I am near the right kerb"),
    },
    _("Where I am on the road"),
    [
        (_("I am over the centre line"), _("I am in my own lane")),
        (_("I am away from the right kerb"), _("I am near the right kerb")),
    ],
)
HEADING = Predicate.bands(
    "heading",
    lambda state: state.heading,
    (-6, 7),
    {
        "left": _("I am pointing left"),
        "straight": _("I am pointing straight on"),
        "right": _("I am pointing right"),
    },
    _("Where I am pointing"),
    [
        (_("I am pointing left"), _("I am not pointing left")),
        (_("I am not pointing right"), _("I am pointing right")),
    ],
)
WALKER = Predicate.bands(
    "walker",
    lambda state: state.walker_y,
    (0, street.ROAD_WIDTH // 2, street.ROAD_WIDTH),
    {
        "before": _("the walker is on the left pavement"),
        "left": _("the walker is in the other lane"),
        "right": _("the walker is in my lane"),
        "across": _("the walker is across"),
    },
    _("Where the walker is"),
    [
        (_("the walker is on the left pavement"), _("the walker has left the first pavement")),
        (_("the walker is less than halfway across"), _("the walker is at least halfway across")),
        (_("the walker is not across yet"), _("the walker is across")),
    ],
)
WALKING = Predicate.bands(
    "walking",
    lambda state: street.WALKS[state.walk][1],
    (0, 1),
    {
        "back": _("the walker is going back"),
        "waiting": _("the walker is waiting"),
        "on": _("the walker is walking on"),
    },
    _("What the walker is doing"),
    [
        (_("the walker is going back"), _("the walker is not going back")),
        (_("the walker is not walking on"), _("the walker is walking on")),
    ],
)


def _side_of_path(state: State) -> str:
    """The path runs along the road: where the car points says little while it is far away."""
    aside = state.walker_y - state.y
    if state.walker_x < state.x:
        return "passed"
    if abs(aside) <= street.CAR_WIDTH // 2 + street.WALKER_RADIUS + _MARGIN:
        return "in"
    return "left" if aside < 0 else "right"


PATH = Predicate(
    "path",
    {
        "left": _("the walker is left of my path"),
        "in": _("the walker is in my path"),
        "right": _("the walker is right of my path"),
        "passed": _("I have passed the walker"),
    },
    _side_of_path,
    _("Whether the walker is in my path"),
    denials={
        "left": _("the walker is not ahead on my left"),
        "in": _("the walker is not in my path"),
        "right": _("the walker is not ahead on my right"),
        "passed": _("the walker is still ahead"),
    },
)


def as_seen(state: State, action: int) -> int:
    """The action without its steering, where the car is too slow for that to turn it.

    A policy has no reason to centre the wheel while it waits, but that is not steering.
    """
    (pedal, wheel), later = street.ACTIONS[action], state
    for _tick in range(street.TICKS_PER_CHOICE if wheel else 0):
        later = street.step(later, action, street.STAND)
        if later.heading != state.heading:
            return action
    return street.ACTIONS.index((pedal, 0))


_OWN = (SPEED, ZEBRA, LANE, HEADING)
DISCRETISERS = {
    "car": Discretiser(_OWN, ACTIONS),
    "motion": Discretiser((*_OWN, WALKING), ACTIONS),
    "place": Discretiser((*_OWN, WALKER, PATH), ACTIONS),
    "all": Discretiser((*_OWN, WALKER, PATH, WALKING), ACTIONS),
}
"""Each reads a `State`."""
FULLEST = "all"
TITLES = {
    "car": _("The car alone"),
    "motion": _("The car, and what the walker is doing"),
    "place": _("The car, and where the walker is"),
    "all": _("The car, and all about the walker"),
}
