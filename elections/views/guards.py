"""Finding the vote that a URL names, for those who may see it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from elections.actions.locking import require
from elections.models import Act, Election
from elections.preludes import prelude_of
from foundation.access.guards import StaffRequest, View, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import refusal_shown
from foundation.compiled import Given, Read

_REACHABLE = Read(
    lambda: (
        Election.objects.reachable()
        .select_related("organisation")
        .filter(key=Given("key"))
        .order_by()
    )
)


def organiser_view(
    act: Act | None = None, permission: Permission = Permission.MANAGE_VOTES
) -> Callable[[View], View]:
    """Call `view(request, election)`, or `view(request, contest)` where the URL names one.

    If the phase does not allow `act`, or an action refuses, the vote's checklist says why.
    """

    def decorate(view: View) -> View:
        @requires(permission)
        @wraps(view)
        def guarded(
            request: StaffRequest, organisation: Organisation, key: str, **kwargs: Any
        ) -> HttpResponseBase:
            votes = Election.objects.managed().filter(organisation=organisation)
            election = get_object_or_404(votes.select_related("organisation"), key=key)
            subject: object = election
            if "contest" in kwargs:
                subject = get_object_or_404(election.contests, pk=kwargs.pop("contest"))
            with refusal_shown(request):
                if act is not None:
                    require(election, act)
                return view(request, subject, **kwargs)
            return to_checklist(election)

        return guarded

    return decorate


def to_checklist(election: Election) -> HttpResponse:
    return redirect("elections:checklist", election.organisation.slug, election.key)


def public_election(key: str) -> Election:
    """A rehearsal too: it is listed nowhere, but its testers must reach its pages."""
    if (election := _REACHABLE.first(key=key)) is None:
        raise Http404
    return election


def announced_election(key: str) -> Election:
    """A public vote, or a draft whose prelude is public."""
    try:
        return public_election(key)
    except Http404:
        election = get_object_or_404(Election.objects.managed(), key=key)
        if not prelude_of(election).address:
            raise
        return election
