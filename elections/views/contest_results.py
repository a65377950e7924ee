"""The result of one contest, or an overview where a vote has several."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from elections import queries
from elections.headlines import headlines_of
from elections.models import Act, Contest, Election
from elections.outcome import Outcome
from elections.views.guards import organiser_view, public_election
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission


def public_part(request: HttpRequest, key: str, contest: int) -> HttpResponse:
    election = public_election(key)
    if not election.has_public_totals:
        return redirect(election)
    return results_page(request, election, get_object_or_404(election.contests, pk=contest))


@organiser_view(Act.SEE_TOTALS, Permission.VIEW_RESULTS)
def private_part(request: StaffRequest, contest: Contest) -> HttpResponse:
    return results_page(request, contest.election, contest, is_private=True)


def results_page(
    request: HttpRequest,
    election: Election,
    contest: Contest | None = None,
    *,
    is_private: bool = False,
) -> HttpResponse:
    """For a caller that has checked who may see totals."""
    # Read before the results: a job that ends in between must still show as running.
    context: dict[str, Any] = {"job": election.count_job, "is_private": is_private}
    context["is_counted"] = is_private and queries.is_counted(election)
    contests = election.contests.all()
    if election.uploaded:
        contests = contests.select_related("imported").defer("imported__packed")
    has_parts = len(contests) > 1
    if has_parts and contest is None:
        headlines = headlines_of(election, is_private=is_private)
        return page(request, "results/overview", election, headlines=headlines, **context)
    contest = contest if contest and has_parts else contests[0]
    prefetch_related_objects([contest], "options", "results")
    context |= {"contest": contest, "outcome": Outcome.of(contest), "is_part": has_parts}
    return page(request, "results/page", election, **context)
