"""What every voter's ballot starts from. A process keeps that of a running vote.

From the opening on, only a withdrawal changes it. Each request reads the withdrawals from the
database, so no process can show or accept an outdated ballot.
"""

import copy
from dataclasses import dataclass, field
from functools import lru_cache

from django.db.models import prefetch_related_objects
from django.utils.translation import get_language

from elections.models import Contest, Election, Option
from foundation.compiled import Given, Read

KEPT = 64
"""One for each vote and language in use. With 160 options, each takes about 1 MB."""

_WITHDRAWN = Read(
    lambda: Option.objects.filter(contest__election=Given("vote"), withdrawn=True).values_list("pk")
)


@dataclass(frozen=True)
class BlankBallot:
    """Shared between threads and voters: nothing of any voter may be put in it."""

    contests: list[Contest]
    withdrawn: frozenset[int] = frozenset()
    """Set for a running vote."""
    drawn: dict[tuple[int, bool], tuple[str, str]] = field(default_factory=dict)
    """By option and whether a search shows it: the note beside it, and its unmarked HTML."""


def blank_ballot(election: Election) -> BlankBallot:
    """The contests have their options only if the vote is running."""
    if not election.is_running:
        return BlankBallot(list(election.contests.all()))
    withdrawn = frozenset(pk for (pk,) in _WITHDRAWN.tuples(vote=election.pk))
    # A number can be used again after a deletion or a restore. A key with its seed cannot.
    return _kept(election, withdrawn, (election.key, election.seed, get_language()))


@lru_cache(maxsize=KEPT)
def _kept(election: Election, withdrawn: frozenset[int], _edition: object) -> BlankBallot:
    contests = list(copy.copy(election).contests.all())
    prefetch_related_objects(contests, "options")
    for option in (option for contest in contests for option in contest.options.all()):
        option.withdrawn = option.pk in withdrawn  # As in the key, whatever has happened since.
    return BlankBallot(contests, withdrawn)
