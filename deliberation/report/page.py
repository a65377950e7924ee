"""All that the report's page shows, and the link to it from a result."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from deliberation.models import Deliberation, Message, Report
from deliberation.report import pictures, sources
from deliberation.report.opinions import Opinions
from elections.models import Result

MOST_ARGUMENTS = 12


def context(deliberation: Deliberation, report: Report) -> dict[str, Any]:
    """For staff who may see results, or for anyone once the result is published."""
    opinions = Opinions(deliberation, report.opinions, with_ballot=deliberation.election.has_totals)
    meetings = report.rooms["meetings"]
    said = Message.objects.filter(room__stage__deliberation=deliberation, kind=Message.Kind.CHAT)
    return {
        "report": report,
        "stages": list(deliberation.stages.all()),
        "people": deliberation.participants.count(),
        "said": said.count(),
        "opinions": opinions,
        "opinion_map": pictures.opinion_map(opinions),
        "ratings": pictures.rating_rows(deliberation, report.rooms["ratings"]),
        "meetings": meetings,
        "network": meetings and pictures.network(meetings),
        "circle_growing": meetings and pictures.circle_growing(meetings),
        **_arguments(deliberation, report),
    }


def _arguments(deliberation: Deliberation, report: Report) -> dict[str, Any]:
    good = [praised for praised in sources.arguments(deliberation, report) if praised.good]
    bridging = [praised for praised in good if praised.both_sides]
    return {"arguments": (bridging or good)[:MOST_ARGUMENTS], "are_bridging": bool(bridging)}


def link_from_result(request: HttpRequest, result: Result) -> str:
    election = result.contest.election
    if election.uploaded:  # It was held elsewhere.
        return ""
    finished = Deliberation.objects.filter(election=election, phase=Deliberation.Phase.FINISHED)
    if (deliberation := finished.first()) is None:
        return ""
    if election.has_public_totals:
        address = reverse("deliberation:public_report", args=[deliberation.key])
    else:
        address = deliberation.staff_url("report")
    return render_to_string("deliberation/report/on_results.html", {"address": address})
