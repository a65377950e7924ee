"""What a higher app holds before a vote opens, such as a discussion. Voters come by their door."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from elections.models import Election, Voter


@dataclass(frozen=True)
class Prelude:
    address: str
    """Empty until the public may see it."""
    invitation: str
    """A sentence for letters and emails. Empty once it is over."""
    admit: Callable[[HttpRequest, Voter], HttpResponse] | None
    """None while it takes nobody. It must leave the right to vote as it is."""


FINDERS: list[Callable[[Election], Prelude | None]] = []

_NONE = Prelude("", "", None)


def prelude_of(election: Election) -> Prelude:
    if not election.is_editable:
        return _NONE
    return next(filter(None, (find(election) for find in FINDERS)), _NONE)


def why_nobody_enters(election: Election) -> str:
    """Empty if a voter can reach either the ballot or what comes before it."""
    return "" if prelude_of(election).admit else election.closed_door_reason()
