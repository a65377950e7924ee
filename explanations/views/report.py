"""The whole result on paper, for a council."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from elections.outcome import Standing
from elections.queries import turnout_of
from elections.views.pages import site_address
from explanations.queries import Explained
from explanations.views.fairness import fairness_of, outcome_of
from explanations.views.guards import page, result_view


@result_view
def report(request: HttpRequest, explained: Explained) -> HttpResponse:
    fairness = fairness_of(explained)
    if fairness is None:
        return page(request, "overview/waiting", explained, title=gettext("Report of the result"))
    election, outcome, narrator = explained.election, outcome_of(explained), explained.narrator
    reasons = explained.reasons(standing.option.key for standing in outcome.losers)

    def row(standing: Standing) -> dict[str, Any]:
        option = standing.option
        cells: dict[str, Any] = {
            "title": option.title,
            "score": explained.voice.number(standing.score),
            "cost": explained.voice.money(option.cost),
        }
        if stored := reasons.get(option.key):
            figures = stored.what_if
            cells["reason"] = narrator.sentence(stored.reason)
            cells["what_if"] = figures and " ".join(narrator.what_if(stored.reason, figures))
        return cells

    return page(
        request,
        "overview/report",
        explained,
        **fairness,
        outcome=outcome,
        measure=gettext("Points") if explained.result.points else gettext("Votes"),
        cost_label=gettext("Cost"),
        turnout=None if election.uploaded else turnout_of(election),
        background=narrator.background(),
        winners=list(map(row, outcome.winners)),
        losers=list(map(row, outcome.losers)),
        is_searching=any(stored.what_if is None for stored in reasons.values()),
        address=site_address(request, "elections:results", election.key),
    )
