"""What a user can choose about a population."""

from dataclasses import dataclass

from foundation.messages import _
from foundation.parameters import number

MOST_PEOPLE = 2_000_000


@dataclass(frozen=True)
class PopulationSettings:
    people: int = number(
        0,
        0,
        MOST_PEOPLE,
        _("People"),
        _("0 makes as many as the tables count. Any other number scales every neighbourhood."),
        advanced=True,
    )
    counted_from: int = number(
        15,
        0,
        120,
        _("Youngest age in a table of some people"),
        _(
            "A table such as education may count only part of the people, without saying which. "
            "Its labels go to people from this age."
        ),
        advanced=True,
    )
    counted_to: int = number(
        74,
        0,
        120,
        _("Oldest age in a table of some people"),
        _("And up to this age."),
        advanced=True,
    )
    partner_gap: float = number(
        2.5,
        -10,
        10,
        _("Age gap between partners"),
        _("How many years a man is older than a woman he lives with, on average."),
        advanced=True,
    )
    same_gender: float = number(
        0.02, 0, 1, _("Share of couples of the same gender"), _("From 0 to 1."), advanced=True
    )
