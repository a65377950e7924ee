"""What a planner can vary. The defaults are the paper's, except that schools' mixes change."""

from dataclasses import dataclass

from foundation.messages import _
from foundation.parameters import choice, number

STRATEGIES = {
    "none": _("No new links"),
    "random": _("Random links"),
    "closeness": _("Closeness"),
    "betweenness": _("Betweenness"),
    "degree": _("Degree"),
    "group_closeness": _("Closeness, per group"),
    "group_betweenness": _("Betweenness, per group"),
    "group_degree": _("Degree, per group"),
}


@dataclass(frozen=True)
class Settings:
    strategy: str = choice(
        "closeness",
        STRATEGIES,
        _("How links are chosen"),
        _(
            "Each link helps the worst-placed school. Closeness shortens journeys to it, "
            "betweenness puts it on more routes, and degree gives it more direct links. "
            "“Per group” looks at the group that it serves worst."
        ),
    )
    links: int = number(25, 0, 200, _("Links to add"), _("They open evenly over the rounds."))
    composition: str = choice(
        "updated",
        {"updated": _("Last round's pupils"), "frozen": _("Its neighbourhood, always")},
        _("Pupils judge a school's mix by"),
        _("The published results use the neighbourhood's mix in every round."),
    )
    alpha: float = number(
        0.2,
        0,
        1,
        _("Weight of the mix"),
        _("At 0 pupils care only about travel. At 1 they care only about who else is there."),
    )
    rounds: int = number(50, 2, 100, _("Rounds"), _("In each, all pupils choose a school anew."))
    longest_link: float = number(
        0.0,
        0,
        1000,
        _("Longest new link in km (0 for no limit)"),
        _("A limit needs the neighbourhoods' coordinates."),
    )
    utility: str = choice(
        "sum",
        {"sum": _("Added"), "product": _("Multiplied")},
        _("How travel and mix are combined"),
        _("The published results add them, though the paper's formula multiplies them."),
        advanced=True,
    )
    tolerance: float = number(
        0.0,
        0,
        1,
        _("Share of their own group that pupils like best"),
        _("0 takes each neighbourhood's own figure."),
        advanced=True,
    )
    uniform_appeal: float = number(
        0.6,
        0,
        1,
        _("Appeal of a school with only one's own group"),
        _("The best-liked mix scores 1. The paper calls this M."),
        advanced=True,
    )
    link_time: float = number(
        0.0,
        0,
        1000,
        _("Travel time along a new link"),
        _("0 takes the median time of today's links. A link without a time counts as 1."),
        advanced=True,
    )
    lotteries: int = number(
        5, 1, 50, _("Lotteries in a round"), _("Their results are averaged."), advanced=True
    )

    @property
    def links_wanted(self) -> int:
        return 0 if self.strategy == "none" else self.links

    def unused(self) -> list[str]:
        names = []
        if self.strategy == "none":
            names.append("links")
        if not self.links:
            names.append("strategy")
        if not self.links_wanted:
            names += ("longest_link", "link_time")
        if self.alpha == 0:
            names += ("composition", "tolerance", "uniform_appeal")
        if self.alpha in (0, 1):
            names.append("utility")
        return names
