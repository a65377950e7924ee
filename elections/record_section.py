"""What the results page says about checking a result and taking it away."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from elections import downloads
from elections.models import Result, Verification
from elections.views.pages import site_address


def record_section(request: HttpRequest, result: Result) -> str:
    contest = result.contest
    election = contest.election
    context = {
        "election": election,
        "contest": contest,
        "verification": Verification.objects.filter(result=result).first(),
        "record": election.has_public_totals and downloads.find(contest, downloads.RECORD),
        "embed_url": site_address(request, "elections:embed", election.key, contest.pk),
    }
    return render_to_string("elections/record/section.html", context)
