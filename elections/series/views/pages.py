from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from elections.models import Series, SeriesMember
from elections.series.rules import OFFERS


def page(
    request: HttpRequest,
    subject: Series | SeriesMember,
    name: str,
    context: Mapping[str, object],
    status: int = 200,
) -> HttpResponse:
    """In the frame of a member, or of the series' organiser."""
    series = subject if isinstance(subject, Series) else subject.series
    member = subject if isinstance(subject, SeriesMember) else None
    frame = {
        "series": series,
        "member": member,
        "organisation": series.organisation,
        "offer": OFFERS[series.rule],
        "frame": f"elections/series/{'base' if member else 'staff_base'}.html",
    }
    return render(request, f"elections/series/{name}.html", {**frame, **context}, status=status)
