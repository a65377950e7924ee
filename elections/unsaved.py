"""A vote that is never stored, for the real ballot, count and result to run on."""

from collections.abc import Sequence

from django.db.models import Model

from elections.models import Contest, Election, Option, Result

_NO_ROW = 0
"""No stored row has this id, so a query that slips through finds nothing of another vote's."""


def assemble(election: Election, contest: Contest, options: Sequence[Option]) -> Contest:
    election.pk = contest.pk = _NO_ROW
    contest.election = election
    for number, option in enumerate(options, 1):
        option.pk, option.contest = number, contest
    _hold(election, "contests", [contest])
    _hold(contest, "options", options)
    return contest


def keep(result: Result) -> None:
    """Make it its contest's one result."""
    _hold(result.contest, "results", [result])


def _hold(owner: Model, relation: str, rows: Sequence[Model]) -> None:
    """As `prefetch_related` leaves it."""
    held = getattr(owner, relation).all()
    held._result_cache, held._prefetch_done = list(rows), True
    vars(owner).setdefault("_prefetched_objects_cache", {})[relation] = held
