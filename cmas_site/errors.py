"""Error pages that need more than the template of their status code."""

import re
import sys

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from foundation.outages import is_outage

RETRY_SECONDS = 30


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Rendered without the request, since reading it again could raise the same error.
    context = {
        "wrong_host": isinstance(exception, DisallowedHost),
        "too_much": isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent),
    }
    return HttpResponse(render_to_string("400.html", context), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    return unavailable(request) if is_outage(sys.exception()) else defaults.server_error(request)


def unavailable(request: HttpRequest) -> HttpResponse:
    """Drawn without the database. It holds the form that was sent, ready to be sent again."""
    context = {"was_sent": request.method == "POST", "fields": _fields_to_keep(request)}
    page = render_to_string("503.html", context)
    response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
    add_never_cache_headers(response)
    return response


def _fields_to_keep(request: HttpRequest) -> list[tuple[str, str]]:
    """All or none: a page cannot hold a file, and must not hold a password."""
    # Set once the form has been read and its token checked, so another site cannot plant one.
    if not getattr(request, "csrf_processing_done", False) or request.FILES:
        return []
    if any("password" in name or "secret" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)


def upload_limit(path: str) -> int:
    larger = (most for page, most in settings.LARGER_UPLOADS.items() if re.fullmatch(page, path))
    return int(next(larger, settings.MAX_UPLOAD_BYTES))


def too_large(request: HttpRequest) -> HttpResponse:
    page = render_to_string("413.html", {"megabytes": upload_limit(request.path) // 10**6})
    return HttpResponse(page, status=413)
