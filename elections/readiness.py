"""What stands between a draft and its opening."""

from collections.abc import Callable, Iterable, Iterator

from elections.contest_readiness import in_contests
from elections.electorate.ways import among_voters
from elections.models import Election
from elections.paper.room import obstacles_to_paper
from foundation.messages import Message, _


def obstacles(election: Election) -> list[Message]:
    """Empty when every voter could cast a ballot that can be counted."""
    return [message for check in CHECKS for message in check(election)]


def _in_dates(election: Election) -> Iterator[Message]:
    if election.is_overdue:
        yield Message(_("The closing date has passed. Choose a later one."))


CHECKS: list[Callable[[Election], Iterable[Message]]] = [
    in_contests,
    among_voters,
    _in_dates,
    obstacles_to_paper,
]
"""A higher app may add its own."""
