"""Requests that go through the site's URLs, middleware and CSRF check, without a socket."""

from functools import cache
from typing import Any

from django.conf import settings
from django.test.client import Client, ClientHandler


@cache
def _site() -> ClientHandler:
    """Shared, since loading the middleware costs more than many pages."""
    return ClientHandler(enforce_csrf_checks=True)


class Browser(Client):
    """Keeps cookies. Like a person, it can post only after it has been shown a form."""

    def __init__(self) -> None:
        super().__init__(SERVER_NAME="localhost", HTTP_REFERER="https://localhost/")
        self.handler = _site()

    def request(self, **request: Any) -> Any:
        if token := self.cookies.get(settings.CSRF_COOKIE_NAME):
            request.setdefault(settings.CSRF_HEADER_NAME, token.value)
        return super().request(**request)
