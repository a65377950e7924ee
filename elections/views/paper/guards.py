from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters

from elections.models import Election
from elections.paper.layout import Layout, Sheet
from elections.paper.room import require_open_to_papers
from elections.views.guards import organiser_view
from foundation.access.guards import StaffRequest, View
from foundation.access.permissions import Permission


def paper_view(
    permission: Permission = Permission.ENTER_PAPER,
    check: Callable[[Election], None] = require_open_to_papers,
) -> Callable[[View], View]:
    """Call `view(request, layout)` if the vote passes `check`."""

    def decorate(view: View) -> View:
        @sensitive_post_parameters()
        @organiser_view(permission=permission)
        @wraps(view)
        def guarded(request: StaffRequest, election: Election, **kwargs: Any) -> HttpResponseBase:
            check(election)
            return view(request, Layout(election), **kwargs)

        return guarded

    return decorate


def sheet_at(layout: Layout, place: int) -> Sheet:
    if place >= len(layout.sheets):
        raise Http404
    return layout.sheets[place]


def go_to(name: str, election: Election, *rest: object) -> HttpResponse:
    return redirect(f"elections:{name}", election.organisation.slug, election.key, *rest)
