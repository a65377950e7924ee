"""The instrument, as a party to a contract or a bargain meets it."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from negotiation.actions.locking import lock
from negotiation.actions.stating import commit, save_draft
from negotiation.instrument import Instrument
from negotiation.models import Case, Party
from negotiation.views.guards import stating_view
from negotiation.views.parties import party_page


def _instrument(party: Party, data: QueryDict | None) -> Instrument:
    rule = party.case.terms.get("rule", "nash")
    return Instrument(
        party.case.shown_domain, party.draft, data, seed=party.pk, ask_least=True, rule=rule
    )


@stating_view(Case.Kind.CONTRACT, Case.Kind.BARGAINING)
def state(request: HttpRequest, party: Party) -> HttpResponse:
    if request.method != "POST":
        return party_page(request, party, "cases/state", {"instrument": _instrument(party, None)})
    # A background save must not write an older draft over the page that has just been sent.
    with transaction.atomic():
        lock(party.case)
        party.refresh_from_db(fields=["draft"])
        instrument = _instrument(party, request.POST)
        save_draft(party, instrument.draft)
        if instrument.preferences:
            commit(party, instrument.preferences.to_json())
    return HttpResponse(status=204) if instrument.is_save else redirect(party.case)
