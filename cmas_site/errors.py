"""Error pages that need more than the template of their status code."""

import logging
import re
import sys
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from cmas_site.responses import Application, Event, Receive, send_text
from foundation.outages import is_outage

logger = logging.getLogger(__name__)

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


def with_outage_page(inner: Application) -> Application:
    """A large request or response waits in a temporary file, outside Django, and needs room."""

    async def application(scope: Event, receive: Receive, send: Any) -> None:
        has_begun = False

        async def watched(event: Event) -> None:
            nonlocal has_begun
            has_begun = True
            await send(event)

        try:
            await inner(scope, receive, watched)
        except OSError as error:
            if has_begun or not is_outage(error):
                raise
            logger.exception("There is no room for a temporary file")
            request = ASGIRequest(scope, BytesIO())
            with translation.override(translation.get_language_from_request(request)):
                page = unavailable(request).content
            await send_text(send, 503, page, b"text/html; charset=utf-8")

    return application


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
