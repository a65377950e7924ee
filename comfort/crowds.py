"""Groups of people whom a higher app offers to the simulation, such as a study's participants."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from foundation.access.models import Organisation, User

if TYPE_CHECKING:
    from comfort.engine.control import Person


@dataclass(frozen=True)
class Crowd:
    key: str
    label: str
    people: Callable[[], "list[Person]"]


type Source = Callable[[Organisation, User], Iterable[Crowd]]

_sources: dict[str, Source] = {}


def register(name: str, source: Source) -> None:
    """A source lists only the crowds that this user may see."""
    _sources[name] = source


def offered(organisation: Organisation, user: User) -> dict[str, Crowd]:
    return {
        f"{name}:{crowd.key}": crowd
        for name, source in _sources.items()
        for crowd in source(organisation, user)
    }
