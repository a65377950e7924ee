"""Places on a page that a higher app fills, from its `AppConfig.ready()`."""

from collections.abc import Callable

from django.utils.html import format_html_join
from django.utils.safestring import SafeString


class Slot[**P]:
    def __init__(self) -> None:
        self.fillers: list[Callable[P, str]] = []

    def register(self, filler: Callable[P, str]) -> None:
        """A filler returns rendered HTML, or "" to add nothing. Plain text is escaped."""
        if filler not in self.fillers:
            self.fillers.append(filler)

    def render(self, *args: P.args, **kwargs: P.kwargs) -> SafeString:
        return format_html_join("", "{}", ((fill(*args, **kwargs),) for fill in self.fillers))
