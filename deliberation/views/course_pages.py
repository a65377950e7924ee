from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from deliberation import news
from deliberation.models import Deliberation


def page(
    request: HttpRequest, name: str, deliberation: Deliberation, **context: Any
) -> HttpResponse:
    """Render `deliberation/course/<name>.html`, with status 422 if a form on it has errors."""
    refused = any(isinstance(value, Form) and value.errors for value in context.values())
    context |= {
        "deliberation": deliberation,
        "election": deliberation.election,
        "organisation": deliberation.election.organisation,
        "tab": "overview",
        "course_topic": news.course_topic(deliberation.pk),
    }
    template = f"deliberation/course/{name}.html"
    return render(request, template, context, status=422 if refused else 200)
