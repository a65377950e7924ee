"""A simulated occupant: what they would write in a profile, and no more."""

from dataclasses import dataclass

import numpy as np

from foundation.messages import InputError, _

COLDEST_WISH, WARMEST_WISH = 10, 35
PARTS_END = (12, 17)
"""The hours at which the morning and the afternoon end."""


@dataclass(frozen=True)
class Person:
    temperatures: tuple[float, float, float]
    """What they say they like in the morning, afternoon and evening, in °C."""
    arrives: int = 9
    leaves: int = 17
    asks_a_week: int = 5
    """The most times they may be asked in a week."""
    has_priority: bool = False

    def __post_init__(self) -> None:
        wishes = self.temperatures
        if len(wishes) != 3 or not all(COLDEST_WISH <= wish <= WARMEST_WISH for wish in wishes):
            raise InputError(
                _("A person needs three temperatures, each from %(low)s to %(high)s °C."),
                low=COLDEST_WISH,
                high=WARMEST_WISH,
            )
        if not 0 <= self.arrives < self.leaves <= 24:
            raise InputError(_("A person must arrive before they leave, between hours 0 and 24."))
        if self.asks_a_week < 0:
            raise InputError(_("The times a person may be asked cannot be fewer than 0."))


def made_up(count: int, random: np.random.Generator) -> list[Person]:
    """Wishes around 22.5 °C, in half degrees. One in ten has priority, and likes it warmer."""
    people = []
    for _number in range(count):
        has_priority = bool(random.random() < 0.1)
        wishes = random.normal(22.5 + has_priority, 1.5) + random.normal(0, 0.4, 3)
        morning, afternoon, evening = (np.round(2 * wishes.clip(16, 29)) / 2).tolist()
        people.append(
            Person(
                (morning, afternoon, evening),
                arrives=int(random.integers(8, 11)),
                leaves=int(random.integers(15, 19)),
                asks_a_week=int(random.choice([0, 1, 3, 5, 10], p=[0.1, 0.2, 0.3, 0.3, 0.1])),
                has_priority=has_priority,
            )
        )
    return people
