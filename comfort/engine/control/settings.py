"""What a comparison can be asked for. Light to import."""

from dataclasses import dataclass, replace

from foundation.messages import InputError, _
from foundation.parameters import check, choice, number

FEWEST_PEOPLE = 10
SEASONS = {"winter": _("Winter"), "spring": _("Spring"), "summer": _("Summer")}
ALL_SEASONS = "all"
BUDGETS = {"same": 1.0, "less": 0.9}
"""Of energy, as shares of what always 22 °C uses in the same office."""
TITLES = {
    "fixed": _("Always 22 °C"),
    "mean": _("Average wish"),
    "planner": _("Daily plan"),
    "learner": _("Learning controller"),
}


@dataclass(frozen=True)
class Settings:
    people: int = number(24, FEWEST_PEOPLE, 2000, _("People in the office"))
    zones: int = number(4, 1, 50, _("Zones"))
    days: int = number(20, 1, 250, _("Working days"))
    """Five to a week."""
    runs: int = number(
        12,
        2,
        200,
        _("Runs"),
        _("Each run is a new office. More runs take longer, and give surer figures."),
    )
    seed: int = number(0, 0, 2**32, _("Seed"), _("The same seed gives the same offices."))
    season: str = choice(
        ALL_SEASONS, {ALL_SEASONS: _("Each season in turn"), **SEASONS}, _("Season")
    )
    opens: int = number(8, 0, 23, _("Hour of opening"))
    closes: int = number(18, 1, 24, _("Hour of closing"))
    lowest: float = number(18.0, 10, 35, _("Lowest safe temperature (°C)"))
    highest: float = number(27.0, 10, 35, _("Highest safe temperature (°C)"))
    misjudging: float = number(1.2, 0, 5, _("How wrong profiles are (°C)"))
    """The standard deviation of the gap between what people say and what suits them."""

    def __post_init__(self) -> None:
        check(self)
        if self.zones > self.people:
            raise InputError(_("There cannot be more zones than people."))
        if self.opens >= self.closes:
            raise InputError(_("The office must open before it closes."))
        if self.lowest > self.highest:
            raise InputError(_("The lowest safe temperature cannot be above the highest."))

    def for_people(self, count: int) -> "Settings":
        """With no more seats than there are real profiles, and no more zones than seats."""
        if count < FEWEST_PEOPLE:
            raise InputError(
                _("A simulation needs at least %(fewest)s people, and there are %(count)s."),
                fewest=FEWEST_PEOPLE,
                count=count,
            )
        return replace(self, people=min(self.people, count), zones=min(self.zones, count))
