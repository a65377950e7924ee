"""Pages that thousands get alike but for a few values: drawn once with holes, then filled in.

A stencil is kept under everything that it shows, so it cannot be out of date in any process.
It is drawn without the values for its holes, so it cannot carry one visitor's to another.
"""

import secrets
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.signals import setting_changed
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.translation import get_language

KEPT = 1024
_EDGE = secrets.token_hex(16)
"""Around a hole's name. It never leaves the process, so nobody's text can pass for a hole."""

type Holes = Mapping[str, str]


def is_plain_visit(request: HttpRequest) -> bool:
    """False if the page could show an account, a message, a query or something that was sent."""
    return (
        request.method == "GET"
        and not request.META.get("QUERY_STRING")
        and settings.SESSION_COOKIE_NAME not in request.COOKIES
        and CookieStorage.cookie_name not in request.COOKIES
    )


def stencilled(
    request: HttpRequest,
    template: str,
    context: Callable[[Holes], dict[str, Any]],
    *,
    shows: Iterable[Model | Hashable],
    own: Mapping[str, str],
) -> HttpResponse:
    """For a plain visit. `shows` is every row and value that the template's output depends on.

    `context` gets a stand-in for each of the visitor's `own` values, to be printed unfiltered.
    """
    values = {**own, "csrf_token": get_token(request)}
    address = request.scheme, request.get_host(), request.path
    kept = _place_for((template, address, get_language(), *values, *map(_contents, shows)))
    if not kept:
        holes = {name: f"{_EDGE}{name}{_EDGE}" for name in values}
        given = context(holes) | {"csrf_token": holes["csrf_token"]}
        kept[:] = render_to_string(template, given, request).split(_EDGE)
    pieces = kept.copy()
    pieces[1::2] = [conditional_escape(values[name]) for name in pieces[1::2]]
    return HttpResponse("".join(pieces))


def _contents(shown: Model | Hashable) -> Hashable:
    if isinstance(shown, Model):
        return repr([getattr(shown, field.attname) for field in shown._meta.concrete_fields])
    return shown


@lru_cache(maxsize=KEPT)
def _place_for(_key: Hashable) -> list[str]:
    return []


setting_changed.connect(lambda **_: _place_for.cache_clear(), weak=False)
