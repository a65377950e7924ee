"""How good a finished bargain was for both sides. All of this draws on both sides' numbers."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext

from foundation.charts.scatter import Axis, Cloud, Point, ScatterChart
from foundation.messages import InputError
from negotiation.engine import solving
from negotiation.engine.pareto import Frontier
from negotiation.engine.scenario import Outcome
from negotiation.forms.bargaining import points
from negotiation.models import Bargain, Party

MOST_DRAWN = 60


def integrativeness_of(bargain: Bargain) -> float | None:
    """None without a deal, or where there are too many outcomes to count."""
    if bargain.deal is not None:
        a, b = (party.preferences for party in bargain.case.taking_part)
        with suppress(InputError):
            return solving.integrativeness(a, b, tuple(bargain.deal))
    return None


def review_for(party: Party, bargain: Bargain) -> dict[str, Any] | None:
    """Only after the end, and only against an agent or once both people have agreed."""
    other = bargain.other_than(party)
    if not bargain.case.is_over or not (other.is_simulated or bargain.is_shared):
        return None
    from negotiation.engine.bargaining import frontier_utilities

    own, theirs = party.preferences, other.preferences
    try:
        optimal = Frontier(own, theirs)
    except InputError as too_large:
        return {"problem": too_large.render(gettext)}

    def point(outcome: Outcome, label: str = "") -> Point:
        return Point(float(own.utility(outcome)), float(theirs.utility(outcome)), label)

    clouds = [frontier_cloud(frontier_utilities(optimal))]
    if bargain.deal is not None:
        clouds.append(Cloud(gettext("Your deal"), [point(tuple(bargain.deal))]))
    # A person's scores for many known offers would give away their weights and curves.
    if other.is_simulated:
        for side, label in (party, gettext("Your offers")), (other, gettext("Its offers")):
            made = [
                point(outcome, gettext("Offer %(number)s") % {"number": place + 1})
                for place, outcome in enumerate(bargain.outcomes)
                if bargain.falls_to(side, place)
            ]
            clouds += [Cloud(label, made, hollow=True)] if made else []
    chart = ScatterChart(
        gettext("The best deals for both of you"),
        score_axis(gettext("Your score")),
        score_axis(gettext("Their score")),
        clouds,
        [gettext("Deal")],
        gettext("Along the line, neither side can gain unless the other loses."),
        heading_level=3,
    )
    share = integrativeness_of(bargain)
    return {
        "chart": chart,
        # Rounded down, so that 100 always means that no deal was better for both.
        "integrativeness": None
        if share is None
        else points(math.floor(share * 1000 + 1e-9) / 1000),
        "unbeaten": share == 1,
        "none_possible": solving.choose(optimal).point is None,
    }


def score_axis(title: str) -> Axis:
    return Axis(title, points, including=(0, 1))


def frontier_cloud(utilities: Sequence[Sequence[float]]) -> Cloud:
    """Of a long frontier, evenly spaced points and both ends."""
    step = math.ceil(len(utilities) / MOST_DRAWN)
    drawn = [Point(pair[0], pair[1]) for pair in (*utilities[:-1:step], utilities[-1])]
    return Cloud(gettext("Best for both"), drawn, hollow=True, joined=True)
