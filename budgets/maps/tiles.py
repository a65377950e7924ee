"""The street map behind the outlines, where the operator has named a server for it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypedDict, cast

from django.conf import settings
from django.http.response import HttpResponseBase
from django.utils.csp import CSP
from django.views.decorators.csp import csp_override


class TileServer(TypedDict):
    url: str
    origin: str
    attribution: str


def tile_server() -> TileServer | None:
    return cast(TileServer | None, settings.MAP_TILES)


def shows_a_map[**P](view: Callable[P, HttpResponseBase]) -> Callable[P, HttpResponseBase]:
    """Lets this one page load pictures from the tile server."""

    @wraps(view)
    def widened(*args: Any, **kwargs: Any) -> HttpResponseBase:
        if not (server := tile_server()):
            return view(*args, **kwargs)
        policy = settings.SECURE_CSP | {"img-src": [CSP.SELF, server["origin"]]}
        return csp_override(policy)(view)(*args, **kwargs)

    return widened
