"""What a supervisor or a load balancer asks. Both come by IP address, so no host is checked."""

import tempfile
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from cmas_site.middleware import Handler
from cmas_site.responses import Application, Event, Receive, send_text


def with_liveness(inner: Application) -> Application:
    """Answer /livez without a web thread: a restart would not mend a rush or a lost database."""

    async def application(scope: Event, receive: Receive, send: Any) -> None:
        if scope["path"] == "/livez":
            return await send_text(send, 200, b"ok\n")
        return await inner(scope, receive, send)

    return application


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


def _folder_takes_files() -> bool:
    """False for a shared folder that has gone or turned read-only."""
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError:
        return False
    return True


_CHECKS: dict[str, dict[str, Callable[[], bool]]] = {
    "/healthz": {"database": _database_answers},
    "/readyz": {"database": _database_answers, "data folder": _folder_takes_files},
}


def readiness(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in _CHECKS:
            return get_response(request)
        checks = _CHECKS[request.path].items()
        faults = "".join(f"{name} unavailable\n" for name, passes in checks if not passes())
        headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
        return HttpResponse(faults or "ok\n", status=503 if faults else 200, headers=headers)

    return middleware
