from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from deliberation import news
from deliberation.models import Deliberation
from foundation.access.views.forms import status_among


def _page(
    folder: str,
    tab: str,
    request: HttpRequest,
    name: str,
    deliberation: Deliberation,
    /,
    **context: Any,
) -> HttpResponse:
    """Render `deliberation/<folder>/<name>.html`, with status 422 if a form on it has errors."""
    election = deliberation.election
    context |= {
        "deliberation": deliberation,
        "election": election,
        "organisation": election.organisation,
        "org": election.organisation.slug,
        "key": election.key,
        "tab": tab,
        "origin": name,
        "course_topic": news.course_topic(deliberation.pk),
    }
    template = f"deliberation/{folder}/{name}.html"
    return render(request, template, context, status=status_among(context))


course_page = partial(_page, "course", "overview")
seating_page = partial(_page, "seating", "seating")
moderation_page = partial(_page, "moderation", "moderate")
merging_page = partial(_page, "merging", "recommendations")
