from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from elections.models import Election
from foundation.access.views.forms import status_among


def page(
    request: HttpRequest, name: str, election: Election | None = None, **context: Any
) -> HttpResponse:
    """Render `elections/<name>.html`, with status 422 if a form on it has errors."""
    if election is not None:
        context |= {"election": election, "organisation": election.organisation}
    return render(request, f"elections/{name}.html", context, status=status_among(context))


def paginate(request: HttpRequest, elections: QuerySet[Election]) -> Page[Election]:
    return Paginator(elections, 30).get_page(request.GET.get("page"))


def site_address(request: HttpRequest, name: str, *args: object) -> str:
    """A whole address, for paper: the public one even if the organiser came in by another."""
    path = reverse(name, args=args)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
