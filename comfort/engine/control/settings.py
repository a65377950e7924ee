"""What a comparison can be asked for. Light to import."""

from dataclasses import dataclass, replace

from foundation.messages import InputError, _

FEWEST_PEOPLE = 10
SEASONS = {"winter": _("Winter"), "spring": _("Spring"), "summer": _("Summer")}
ALL_SEASONS = "all"
RANGES = {
    "people": (FEWEST_PEOPLE, 2000),
    "zones": (1, 50),
    "days": (1, 250),
    "runs": (2, 200),
    "seed": (0, 2**32),
    "opens": (0, 23),
    "closes": (1, 24),
    "lowest": (10, 35),
    "highest": (10, 35),
    "misjudging": (0, 5),
}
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
    people: int = 24
    zones: int = 4
    days: int = 20
    """Working days, five to a week."""
    runs: int = 12
    """Each is a new office, with new people and new weather."""
    seed: int = 0
    season: str = ALL_SEASONS
    opens: int = 8
    closes: int = 18
    lowest: float = 18
    highest: float = 27
    """The safe limits, in °C."""
    misjudging: float = 1.2
    """The standard deviation, in °C, of the gap between what people say and what suits them."""

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(
                    _("“%(name)s” must be from %(least)s to %(most)s."),
                    name=name,
                    least=least,
                    most=most,
                )
        if self.season not in (seasons := (ALL_SEASONS, *SEASONS)):
            raise InputError(
                _("There is no season “%(name)s”. Choose from: %(known)s."),
                name=self.season,
                known=", ".join(seasons),
            )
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
