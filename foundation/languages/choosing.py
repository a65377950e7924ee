"""A request's language: `?lang=`, then the cookie, then the browser's list."""

from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes
from django.utils.translation import trans_real

from foundation.access.guards import View
from foundation.languages import ENGLISH, OFFERED, active_language, without_region

PARAMETER = "lang"
_A_YEAR = 365 * 24 * 3600


class LanguageMiddleware:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = request.GET.get(PARAMETER, "")
        chosen = asked if asked in OFFERED else request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        language = _language_for(chosen or "", request.headers.get("Accept-Language", ""))
        translation.activate(language)
        if asked in OFFERED and request.method == "GET":
            response: HttpResponseBase = HttpResponseRedirect(_without_parameter(request))
        else:
            response = self.get_response(request)
        if asked in OFFERED:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                asked,
                _A_YEAR,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        is_page = response.get("Content-Type", "").startswith("text/html")
        patch_vary_headers(response, ["Accept-Language", *(["Cookie"] if is_page else [])])
        response.headers.setdefault("Content-Language", language)
        return response

    def process_view(self, request: HttpRequest, view: View, *_: object) -> None:
        match = request.resolver_match
        if match is None or match.view_name in settings.STAFF_VIEWS_OF_CITIZENS_PAGES:
            return
        elsewhere = settings.STAFF_VIEWS_ELSEWHERE
        if match.route.startswith("manage/") or {match.namespace, match.view_name} & elsewhere:
            request.is_staff_page = True  # type: ignore[attr-defined]  # For the chooser.
            _ACTIVE.value = _InEnglish(active_language())


def _language_for(chosen: str, accept_language: str) -> str:
    """With the browser's region, if it names one, since dates and numbers follow that."""
    known = [*_known_to_django(accept_language), settings.LANGUAGE_CODE]
    if chosen in OFFERED:
        return next((code for code in known if without_region(code) == chosen), chosen)
    readable = next(code for code in known if without_region(code) in OFFERED)
    # English text goes with the dates and numbers of the first choice, whatever that is.
    return known[0] if without_region(readable) == ENGLISH else readable


def _known_to_django(accept_language: str) -> Iterator[str]:
    for code, _weight in trans_real.parse_accept_lang_header(accept_language):
        if trans_real.language_code_re.search(code):
            try:
                yield translation.get_supported_language_variant(code)
            except LookupError:
                continue


def _without_parameter(request: HttpRequest) -> str:
    query = request.GET.copy()
    del query[PARAMETER]
    path = escape_leading_slashes(escape_uri_path(request.path))
    return f"{path}?{query.urlencode()}" if query else path


_ACTIVE: Any = trans_real._active  # type: ignore[attr-defined]


class _InEnglish(NullTranslations):
    """Staff pages share some messages with citizens' pages, and must not come out half translated.

    The language stays, for dates, numbers and the letters that staff send. Django has no public
    way to part the two; this is what its `deactivate_all` does.
    """

    def __init__(self, language: str) -> None:
        super().__init__()
        self.language = language

    def to_language(self) -> str:
        return self.language


@contextmanager
def worded_for_citizens() -> Iterator[None]:
    """For text that a staff page makes for citizens to read."""
    before = trans_real.catalog()
    translation.activate(active_language())
    try:
        yield
    finally:
        _ACTIVE.value = before
