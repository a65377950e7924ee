"""Error pages that need more than the template of their status code."""

import re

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


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Rendered without the request, since reading it again could raise the same error.
    context = {
        "wrong_host": isinstance(exception, DisallowedHost),
        "too_much": isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent),
    }
    return HttpResponse(render_to_string("400.html", context), status=400)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)


def upload_limit(path: str) -> int:
    larger = (most for page, most in settings.LARGER_UPLOADS.items() if re.fullmatch(page, path))
    return int(next(larger, settings.MAX_UPLOAD_BYTES))


def too_large(request: HttpRequest) -> HttpResponse:
    page = render_to_string("413.html", {"megabytes": upload_limit(request.path) // 10**6})
    return HttpResponse(page, status=413)
