"""The whole result on paper, for a council."""

from functools import cache as remembered

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, gettext

from elections.outcome import Outcome, Standing
from elections.turnout import turnout_of
from elections.views.pages import site_address
from explanations.engine.votes.wording import Narrator
from explanations.queries import Explained
from explanations.views.fairness import fairness_of, outcome_of
from explanations.views.guards import page, result_view
from explanations.voice import SiteVoice

KEPT_SECONDS = 3600

type Row = dict[str, str]


@result_view
def report(request: HttpRequest, explained: Explained) -> HttpResponse:
    fairness = fairness_of(explained)
    if fairness is None:
        return page(request, "overview/waiting", explained, title=gettext("Report of the result"))
    election, result, outcome = explained.election, explained.result, outcome_of(explained)
    searched = result.reasons.filter(what_if_json__isnull=False).count()
    # A city's report has hundreds of sentences, which change only as the search gets further.
    key = f"report:{election.key}:{result.pk}:{searched}:{get_language()}"
    rows = cache.get_or_set(key, lambda: _rows(explained, outcome), KEPT_SECONDS)
    return page(
        request,
        "overview/report",
        explained,
        **fairness,
        **rows or {},
        outcome=outcome,
        measure=gettext("Points") if result.points else gettext("Votes"),
        cost_label=gettext("Cost"),
        turnout=None if election.uploaded else turnout_of(election),
        background=explained.narrator.background(),
        is_searching=searched < len(outcome.losers),
        address=site_address(request, "elections:results", election.key),
    )


def _rows(explained: Explained, outcome: Outcome) -> dict[str, list[Row]]:
    voice = _RememberingVoice(explained.election.currency)
    narrator = Narrator(explained.setting, voice)
    reasons = explained.reasons(standing.option.key for standing in outcome.losers)

    def row(standing: Standing) -> Row:
        option = standing.option
        cells = {
            "title": option.shown("title"),
            "score": voice.number(standing.score),
            "cost": voice.money(option.cost),
        }
        if stored := reasons.get(option.key):
            cells["reason"] = narrator.sentence(stored.reason)
            if stored.what_if:
                cells["what_if"] = " ".join(narrator.what_if(stored.reason, stored.what_if))
        return cells

    return {"winners": list(map(row, outcome.winners)), "losers": list(map(row, outcome.losers))}


class _RememberingVoice(SiteVoice):
    """For one request, so one language: the same few amounts come up in sentence after sentence."""

    def __init__(self, currency: str) -> None:
        super().__init__(currency)
        for name in ("gettext", "number", "money", "votes", "voters", "points"):
            vars(self)[name] = remembered(getattr(self, name))
