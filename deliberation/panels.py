"""What a room offers beside its chat. `AppConfig.ready()` fills the list."""

from dataclasses import dataclass

from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Panel:
    name: str
    """The room fires `panel:<name>` on the page's body when this panel has news."""
    title: StrOrPromise
    url_name: str
    """Takes the deliberation's key and the room. Answers htmx with a fragment."""


PANELS: list[Panel] = []
