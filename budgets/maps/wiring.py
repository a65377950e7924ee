"""Links to the map from other pages. None of them loads it."""

from django.db.models import QuerySet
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
from foundation.compiled import Given, Read

_AN_OPTION_WITH_A_SPOT = Read(
    lambda: _with_spots(Given("process")).filter(option__isnull=False).values_list("pk")[:1]
)


def connect() -> None:
    audit.describe(SENTENCES)
    slots.ballot_heads.register(_from_ballot)
    slots.result_sections.register(_from_result)
    proposal_place.register(_from_proposal)


def _link(name: str, process: Process) -> str:
    return render_to_string(f"budgets/map/links.html#{name}", {"address": process.url("map")})


def _with_spots(process: int | Given) -> QuerySet[Proposal]:
    return Proposal.objects.public().filter(process=process, latitude__isnull=False).order_by()


def _from_ballot(request: HttpRequest, election: Election) -> str:
    process = public_process(election)
    if process is None or not _AN_OPTION_WITH_A_SPOT.tuples(process=process.pk):
        return ""
    return _link("from_ballot", process)


def _from_result(request: HttpRequest, result: Result) -> str:
    election = result.contest.election
    if not election.has_public_totals or (process := public_process(election)) is None:
        return ""
    has_spots = _with_spots(process.pk).filter(option__contest=result.contest_id).exists()
    return _link("from_result", process) if has_spots else ""


def _from_proposal(request: HttpRequest, proposal: Proposal) -> str:
    if proposal.latitude is None or proposal.is_hidden or proposal.standing in OFF_THE_MAP:
        return ""
    context = {"address": proposal.process.url("map"), "proposal": proposal}
    return render_to_string("budgets/map/links.html#from_proposal", context)
