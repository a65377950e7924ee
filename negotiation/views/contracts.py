"""A party's pages in a mediated deal. Only `_frontier` reads the other's preferences."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.charts.scatter import Axis, Cloud, Point, ScatterChart
from negotiation.actions import mediating as actions
from negotiation.engine import mediating
from negotiation.engine.pareto import Frontier
from negotiation.engine.scenario import Outcome, Preferences
from negotiation.forms.contracts import DealForm
from negotiation.models import Case, Party
from negotiation.views.guards import settling_view
from negotiation.views.parties import party_page
from negotiation.wording import said

MOST_POINTS_DRAWN = 200

contract_view = settling_view(Case.Kind.CONTRACT)


def _shown(party: Party, mine: Preferences, outcome: Outcome) -> dict[str, Any]:
    parts = mediating.parts(party.case.shown_domain, mine, outcome)
    return {
        "rows": [(p, mediating.points(p.got), mediating.points(p.most)) for p in parts],
        "points": mediating.points(mine.utility(outcome)),
        "worth": said(mediating.worth(mine, outcome)),
        "is_too_little": mine.utility(outcome) < mine.reservation,
        "query": "&".join(f"level{number}={level}" for number, level in enumerate(outcome)),
    }


def _reasons(party: Party, mine: Preferences, proposal: Outcome) -> dict[str, Any]:
    domain, rule = party.case.shown_domain, party.case.mediation.rule
    asked = [tuple(query.outcome) for query in party.contract_queries.all()]
    return {
        "proposal": _shown(party, mine, proposal),
        "short": said(mediating.short(domain, mine, proposal)),
        "trade_offs": said(mediating.trade_offs(domain, mine, proposal)),
        "rule": gettext(mediating.RULES[rule]),
        "answers": [
            _shown(party, mine, other)
            | {"said": said(mediating.why_not(mine, proposal, other, rule))}
            for other in asked
        ],
        "questions_left": actions.MOST_QUESTIONS - len(asked),
    }


def _frontier(party: Party, other: Party, agreed: Outcome | None) -> ScatterChart:
    mine, theirs = party.preferences, other.preferences

    def point(outcome: Outcome) -> Point:
        return Point(float(100 * mine.utility(outcome)), float(100 * theirs.utility(outcome)))

    optimal = Frontier(mine, theirs)
    pairs = list(optimal.pairs())
    drawn = [*pairs[: -1 : 1 + len(pairs) // MOST_POINTS_DRAWN], pairs[-1]]
    best = [Point(100 * a / optimal.a.unit, 100 * b / optimal.b.unit) for a, b in drawn]
    clouds = [Cloud(gettext("Best possible deals"), best, hollow=True, joined=True)]
    if agreed:
        clouds.append(Cloud(gettext("Your deal"), [point(agreed)]))
    return ScatterChart(
        gettext("The best deals that were possible"),
        Axis(gettext("Your points"), including=(0, 100)),
        Axis(gettext("Points for %(name)s") % {"name": other.name}, including=(0, 100)),
        clouds,
        [gettext("Deal")],
        note=gettext("Along the line, neither of you can gain unless the other loses."),
    )


def _working(request: HttpRequest, party: Party) -> HttpResponse:
    if party.case.is_over:
        return redirect("negotiation:outcome", party.case.key)
    if request.POST.get("do") == "retry":
        actions.start_search(party.case)
        return redirect(request.path)
    return party_page(request, party, "cases/working", {"job": party.case.mediation.job})


@contract_view
def table(request: HttpRequest, party: Party) -> HttpResponse:
    """The deal on the table and its reasons. A POST asks "why not this instead?"."""
    case, mine = party.case, party.preferences
    mediation, other = case.mediation, case.parties.exclude(pk=party.pk).get()
    if mediation.is_working:
        return _working(request, party)
    suggestions = list(mediation.suggestions.select_related("by"))
    latest = suggestions[-1] if suggestions else None
    outcome = tuple(latest.outcome) if latest else None
    last_asked = party.contract_queries.first()
    start = tuple(last_asked.outcome) if last_asked else outcome
    form = DealForm(case.shown_domain, posted(request), start)
    if form.is_valid():
        if request.POST.get("do") == "offer":
            query = _shown(party, mine, form.outcome)["query"]
            return redirect(f"{reverse('negotiation:contract_back', args=[case.key])}?{query}")
        with refusal_in(form):
            actions.ask(party, form.outcome)
            return redirect(f"{request.path}?asked={party.contract_queries.all()[0].pk}#answers")
    revealing = list(mediation.revealing.all())
    context: dict[str, Any] = {
        "form": form,
        "mediation": mediation,
        "other": other,
        "latest": latest,
        "table": outcome and _shown(party, mine, outcome),
        "backers": list(latest.backers.all()) if latest else [],
        "earlier": [(one, _shown(party, mine, tuple(one.outcome))) for one in suggestions[-2::-1]],
        "revealing": revealing,
    }
    if mediation.proposal is not None:
        context |= _reasons(party, mine, tuple(mediation.proposal))
    if case.is_over and len(revealing) == 2 and not mediation.was_too_large:
        agreed = outcome if case.phase == Case.Phase.AGREED else None
        context["frontier"] = _frontier(party, other, agreed)
    return party_page(request, party, "contract/table", context, status_of(form))


@contract_view
def back(request: HttpRequest, party: Party) -> HttpResponse:
    """The last look before accepting or offering. It is not live, so it holds still."""
    form = DealForm(party.case.shown_domain, request.GET)
    if not form.is_valid():
        return redirect(party.case)
    refusal = ""
    if request.method == "POST":
        seen = request.POST.get("seen", "")[:9]
        try:
            actions.back(party, form.outcome, int(seen) if seen.isdecimal() else -1)
            return redirect(party.case)
        except actions.OvertakenError as error:
            refusal = error.render(gettext)
    if party.case.is_over:
        return redirect(party.case)
    mine, latest = party.preferences, party.case.mediation.on_the_table
    context = {
        "deal": _shown(party, mine, form.outcome),
        "latest": latest,
        "table": latest and _shown(party, mine, tuple(latest.outcome)),
        "is_accepting": latest and tuple(latest.outcome) == form.outcome,
        "other": party.case.parties.exclude(pk=party.pk).get(),
        "refusal": refusal,
    }
    return party_page(request, party, "contract/back", context, 422 if refusal else 200)


@contract_view
@require_POST
def walk_away(request: HttpRequest, party: Party) -> HttpResponse:
    actions.walk_away(party)
    return redirect(party.case)


@contract_view
@require_POST
def reveal(request: HttpRequest, party: Party) -> HttpResponse:
    actions.reveal_frontier(party, agrees=request.POST.get("agrees") == "yes")
    return redirect(party.case)
