"""Links to the map from other pages. None of them loads it."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from budgets.actions.districts import SENTENCES
from budgets.maps.layers import OFF_THE_MAP
from budgets.models import Process, Proposal
from budgets.slots import proposal_place
from elections import slots
from elections.models import Election, Result
from foundation.access import audit


def connect() -> None:
    audit.describe(SENTENCES)
    slots.ballot_heads.register(_from_ballot)
    slots.result_sections.register(_from_result)
    proposal_place.register(_from_proposal)


def _link(template: str, **on_the_ballot: object) -> str:
    """Empty unless one of the options has a spot."""
    placed = Proposal.objects.public().filter(latitude__isnull=False, **on_the_ballot)
    processes = Process.objects.filter(is_public=True, pk__in=placed.values("process"))
    process = processes.select_related("organisation").first()
    return render_to_string(template, {"address": process.url("map")}) if process else ""


def _from_ballot(request: HttpRequest, election: Election) -> str:
    return _link("budgets/map/links.html#from_ballot", option__contest__election=election)


def _from_result(request: HttpRequest, result: Result) -> str:
    if not result.contest.election.has_public_totals:
        return ""
    return _link("budgets/map/links.html#from_result", option__contest=result.contest_id)


def _from_proposal(request: HttpRequest, proposal: Proposal) -> str:
    if proposal.latitude is None or proposal.is_hidden or proposal.standing in OFF_THE_MAP:
        return ""
    context = {"address": proposal.process.url("map"), "proposal": proposal}
    return render_to_string("budgets/map/links.html#from_proposal", context)
