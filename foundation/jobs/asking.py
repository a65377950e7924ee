"""A page sees each job as it was when the page was asked for.

A view reads a job's work and the job's state at different moments. If the job ended in between,
the page would show neither the work nor the progress bar that reloads it, and stay that way.
"""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import datetime

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponseBase]

asked_at: ContextVar[datetime | None] = ContextVar("asked_at", default=None)


def note_the_moment(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Whatever changes something must act on the latest state.
        before = asked_at.set(timezone.now() if request.method == "GET" else None)
        try:
            return get_response(request)
        finally:
            asked_at.reset(before)

    return middleware
