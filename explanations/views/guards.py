"""Finding the result that a URL names, for those who may see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers

from elections.models import Kind, Result
from explanations.queries import Explained
from foundation.access.guards import View, permissions_in
from foundation.access.permissions import Permission
from foundation.access.views.forms import status_among


def result_view(view: Callable[..., HttpResponseBase]) -> View:
    """Call `view(request, explained, ...)` for the URL's `key` and `contest`.

    A published result is public. Before that, it exists only for members who may see results.
    An annulled vote has no result, and a motion has no count to explain.
    """

    @wraps(view)
    def guarded(request: HttpRequest, key: str, contest: int, **kwargs: Any) -> HttpResponseBase:
        results = Result.objects.filter(official=True, count_json__isnull=False).select_related(
            "contest__election__organisation", "explaining__job__organisation"
        )
        results = results.exclude(contest__kind=Kind.MOTION)
        result = get_object_or_404(results, contest=contest, contest__election__key=key)
        election = result.contest.election
        permissions = permissions_in(election.organisation, request.user)
        is_member = election.has_totals and Permission.VIEW_RESULTS in permissions
        if not (election.has_public_totals or is_member):
            raise Http404
        explained = Explained(result, can_manage=Permission.MANAGE_VOTES in permissions)
        response = view(request, explained, **kwargs)
        if not election.has_public_totals:
            add_never_cache_headers(response)
        return response

    return guarded


def page(request: HttpRequest, name: str, explained: Explained, **context: Any) -> HttpResponse:
    """Render `explanations/<name>.html`, with status 422 if a form on it has errors."""
    election = explained.election
    context |= {
        "explained": explained,
        "election": election,
        "contest": explained.contest,
        "organisation": election.organisation,
    }
    return render(request, f"explanations/{name}.html", context, status=status_among(context))
