"""A party's page for offers back and forth."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from foundation.messages import InputError, _
from negotiation.actions import bargaining
from negotiation.bargain_review import review_for
from negotiation.engine.scenario import Preferences
from negotiation.forms.bargaining import MoveForm, OfferForm, points
from negotiation.models import Bargain, Case, Party
from negotiation.views.guards import settling_view


@settling_view(Case.Kind.BARGAINING)
def table(request: HttpRequest, party: Party) -> HttpResponse:
    bargain, own = party.case.bargain, party.preferences
    offering = request.POST.get("do") == "offer"
    mine = [o for place, o in enumerate(bargain.outcomes) if bargain.falls_to(party, place)]
    start = mine[-1] if mine else tuple(worth.index(max(worth)) for worth in own.worth)
    data = request.POST if offering else None
    form = OfferForm(data, party.case.shown_domain, own, start, bargain.offers_made)
    too_low = False
    if form.is_valid():
        start, seen = form.outcome(), form.cleaned_data["seen"]
        is_current = seen == bargain.offers_made and not party.case.is_over
        confirmed = request.POST.get("warned_of") == str(start)
        too_low = is_current and own.utility(start) < own.reservation and not confirmed
        if not too_low:
            bargaining.offer(party, seen, start)
            return redirect(request.path)
    elif request.method == "POST" and not offering:
        _act(request, party)
        return redirect(request.path)
    context = _state(party, bargain, own) | {
        "form": form,
        "total": points(own.utility(start)),
        "warned_of": str(start) if too_low else "",
    }
    status = 422 if form.errors else 200
    return render(request, "negotiation/bargaining/table.html", context, status=status)


def _act(request: HttpRequest, party: Party) -> None:
    match request.POST.get("do"):
        case "accept" if (form := MoveForm(request.POST)).is_valid():
            bargaining.accept(party, form.cleaned_data["seen"])
        case "leave":
            bargaining.walk_away(party)
        case "share" | "hide" as choice:
            bargaining.share(party, choice == "share")
        case _:
            raise InputError(_("That did not work, so nothing was changed. Please try again."))


def _state(party: Party, bargain: Bargain, own: Preferences) -> dict[str, Any]:
    case, other = party.case, bargain.other_than(party)
    offers = [
        {
            "is_mine": bargain.falls_to(party, place),
            "levels": list(case.shown_domain.named(outcome).items()),
            "score": points(own.utility(outcome)),
            "too_low": own.utility(outcome) < own.reservation,
        }
        for place, outcome in enumerate(bargain.outcomes)
    ]
    return {
        "case": case,
        "party": party,
        "organisation": case.organisation,
        "bargain": bargain,
        "other": {"name": other.name, "is_simulated": other.is_simulated},
        "offers": offers[::-1],
        "latest": offers[-1] if offers else None,
        "my_turn": bargain.falls_to(party, bargain.offers_made),
        "least": points(own.reservation) if own.reservation else "",
        "is_sharing": bargain.sharing.contains(party),
        "review": review_for(party, bargain),
    }
