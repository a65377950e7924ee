"""One results page, for organisers from closing and for everyone from publishing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from elections.models import Act, Election
from elections.outcome import Outcome
from elections.views.guards import organiser_view, public_election
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission


def public_results(request: HttpRequest, key: str) -> HttpResponse:
    election = public_election(key)
    if not election.has_public_totals:
        return redirect(election)
    return _results(request, election)


@organiser_view(Act.SEE_TOTALS, Permission.VIEW_RESULTS)
def private_results(request: StaffRequest, election: Election) -> HttpResponse:
    for contest in election.contests.all():
        if not contest.is_countable:
            slug = election.organisation.slug
            return redirect("elections:recount", slug, election.key, contest.pk)
    return _results(request, election, is_private=True)


def _results(request: HttpRequest, election: Election, **context: Any) -> HttpResponse:
    # Read before the results: a job that ends in between must still show as running.
    job = election.count_job
    contests = election.contests.prefetch_related("options", "results")
    if election.uploaded:
        contests = contests.select_related("imported").defer("imported__packed")
    outcomes = [(contest, Outcome.of(contest)) for contest in contests]
    is_counted = all(outcome for _contest, outcome in outcomes)
    context |= {"outcomes": outcomes, "job": job, "is_counted": is_counted}
    return page(request, "results/page", election, **context)
