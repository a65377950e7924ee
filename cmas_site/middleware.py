"""What happens to every request."""

import gzip
import io
import secrets
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from cmas_site import errors

type Handler = Callable[[HttpRequest], HttpResponseBase]

_COMPRESSIBLE = ("text/", "application/json", "image/svg+xml")
_LONG_BYTES = 50_000


def behind_https(get_response: Handler) -> Handler:
    """A request for the public https:// address came through TLS, which a proxy has taken off."""
    public_host = urlsplit(settings.PUBLIC_URL).hostname if settings.HTTPS else None

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
        if host.strip("[]") == public_host:
            request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def limit_uploads(get_response: Handler) -> Handler:
    """Refuse an oversized request by its declared length, before any of it is parsed."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if is_too_large(request.META.get("CONTENT_LENGTH", ""), request.path):
            return errors.too_large(request)
        return get_response(request)

    return middleware


def is_too_large(content_length: str, path: str) -> bool:
    room_for_other_fields = 2**20
    limit = errors.upload_limit(path) + room_for_other_fields
    return content_length.isdecimal() and int(content_length) > limit


def reset_time_zone(get_response: Handler) -> Handler:
    """Threads are reused, so a zone that one request activates must not reach the next."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(None):
            return get_response(request)

    return middleware


class CautiousGZipMiddleware(GZipMiddleware):
    """Compress text, except where another site could learn a secret from its size (BREACH).

    That takes a request which the other site starts and which carries the reader's cookies.
    Django's random padding covers browsers that do not say who started a request.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_text = response.get("Content-Type", "").startswith(_COMPRESSIBLE)
        if type(response) is FileResponse:  # Left as a file, it is sent without a web thread.
            return response
        if (from_elsewhere and request.COOKIES) or not is_text or "Content-Range" in response:
            return response
        if isinstance(response, HttpResponse) and _is_long_and_for_one(request, response):
            return self._quickly(response)
        return super().process_response(request, response)

    def _quickly(self, response: HttpResponse) -> HttpResponse:
        """A sixth larger than Django would make it, in a third of the time."""
        padding, packed = "a" * secrets.randbelow(self.max_random_bytes), io.BytesIO()
        with gzip.GzipFile(padding, "wb", compresslevel=1, fileobj=packed, mtime=0) as file:
            file.write(response.content)
        response.content = packed.getvalue()
        response["Content-Length"], response["Content-Encoding"] = packed.tell(), "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response


def _is_long_and_for_one(request: HttpRequest, response: HttpResponse) -> bool:
    """Such as a city's ballot, which is compressed afresh for each voter."""
    return (
        "no-store" in response.get("Cache-Control", "")
        and len(response.content) > _LONG_BYTES
        and "Content-Encoding" not in response
        and bool(re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")))
    )
