"""One results page, for organisers from closing and for everyone from publishing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from elections.models import Act, Election
from elections.views.contest_results import results_page
from elections.views.guards import organiser_view, public_election
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission


def public_results(request: HttpRequest, key: str) -> HttpResponse:
    election = public_election(key)
    if not election.has_public_totals:
        return redirect(election)
    return results_page(request, election)


@organiser_view(Act.SEE_TOTALS, Permission.VIEW_RESULTS)
def private_results(request: StaffRequest, election: Election) -> HttpResponse:
    for contest in election.contests.all():
        if not contest.is_countable:
            slug = election.organisation.slug
            return redirect("elections:recount", slug, election.key, contest.pk)
    return results_page(request, election, is_private=True)
