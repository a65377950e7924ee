"""The opening document and the public record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from elections.models import Commitment
from elections.views.guards import public_election


@require_safe
def opening(request: HttpRequest, key: str) -> HttpResponse:
    commitment = get_object_or_404(Commitment, election=public_election(key))
    disposition = content_disposition_header(True, f"opening-{key}.json")
    headers = {"Content-Type": "application/json", "Content-Disposition": disposition}
    return HttpResponse(commitment.text, headers=headers)
