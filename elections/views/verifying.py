"""The second count, for organisers."""

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from elections.actions.verifying import verify_again
from elections.models import Election
from elections.verification import verifications
from elections.views.guards import organiser_view, to_checklist
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission


@organiser_view(permission=Permission.VIEW_VOTES)
@require_safe
def status(request: StaffRequest, election: Election) -> JsonResponse:
    """In the form of a job's status, so that the same script follows it."""
    pending = election.has_totals and any(each.is_pending for each in verifications(election))
    return JsonResponse({"finished": not pending, "percent": None})


@organiser_view()
@require_POST
def again(request: StaffRequest, election: Election) -> HttpResponse:
    verify_again(election, request.user)
    return to_checklist(election)
