"""Links to the map from other pages. None of them loads it."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from budgets.actions.districts import SENTENCES
from budgets.maps.layers import OFF_THE_MAP
from budgets.models import Process, Proposal
from budgets.on_the_ballot import public_process
from budgets.slots import proposal_place
from elections import slots
from elections.models import Election, Result
from foundation.access import audit


def connect() -> None:
    audit.describe(SENTENCES)
    slots.ballot_heads.register(_from_ballot)
    slots.result_sections.register(_from_result)
    proposal_place.register(_from_proposal)


def _link(name: str, process: Process | None, **on_the_ballot: object) -> str:
    """Empty unless one of the options has a spot."""
    if process is None:
        return ""
    if not process.proposals.public().filter(latitude__isnull=False, **on_the_ballot).exists():
        return ""
    return render_to_string(f"budgets/map/links.html#{name}", {"address": process.url("map")})


def _from_ballot(request: HttpRequest, election: Election) -> str:
    return _link("from_ballot", public_process(election.pk, election), option__isnull=False)


def _from_result(request: HttpRequest, result: Result) -> str:
    election = result.contest.election
    if not election.has_public_totals:
        return ""
    process = public_process(election.pk, election)
    return _link("from_result", process, option__contest=result.contest_id)


def _from_proposal(request: HttpRequest, proposal: Proposal) -> str:
    if proposal.latitude is None or proposal.is_hidden or proposal.standing in OFF_THE_MAP:
        return ""
    context = {"address": proposal.process.url("map"), "proposal": proposal}
    return render_to_string("budgets/map/links.html#from_proposal", context)
