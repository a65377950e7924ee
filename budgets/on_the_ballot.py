"""What a budget year adds to its vote's ballot. Every voter's page runs this."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language

from budgets.models import Picture, Process, Proposal
from elections.models import Election, Option
from foundation.compiled import Given, Read

_OF_A_PICTURE = ("key", "description", "width", "height")
_PROCESS = Read(lambda: Process.objects.filter(election=Given("vote")))
_LISTED = Read(
    lambda: (
        Proposal.objects.public()
        .filter(process=Given("process"), option__isnull=False)
        .order_by("pk", "pictures__pk")
        .values_list("option__key", "number", *(f"pictures__{name}" for name in _OF_A_PICTURE))
    )
)
_OPTIONS = Read(
    lambda: Option.objects.filter(contest__election=Given("vote")).values_list("pk", "key", "title")
)

type Rows = tuple[tuple[Any, ...], ...]


def public_process(election: Election) -> Process | None:
    """Kept as `election.process`, since several parts of one page ask."""
    relation: Any = Election._meta.get_field("process")
    if not relation.is_cached(election):
        relation.set_cached_value(election, _PROCESS.first(vote=election.pk))
    process: Process | None = relation.get_cached_value(election)
    if process is None or not process.is_public:
        return None
    process.organisation = election.organisation
    return process


def notes(election: Election) -> Mapping[int, str]:
    """The first picture of each proposal, and a link to the whole of it."""
    process = public_process(election.rehearsal_of or election)
    if process is None:
        return {}
    listed = tuple(map(tuple, _LISTED.tuples(process=process.pk)))
    options = tuple(map(tuple, _OPTIONS.tuples(vote=election.pk)))
    return _drawn(process, listed, options, (process.url("proposal", 1), get_language()))


@lru_cache(maxsize=16)
def _drawn(process: Process, listed: Rows, options: Rows, _edition: object) -> Mapping[int, str]:
    """Kept by all that it shows, so a moderator's change is on the very next ballot."""
    # By key, since a rehearsal's options are copies. The first picture is put in last.
    proposals = {key: rest for key, *rest in reversed(listed)}
    drawn = {}
    for pk, key, title in options:
        if key in proposals:
            number, *picture = proposals[key]
            context = {
                "address": process.url("proposal", number),
                "title": title,
                "picture": picture[0] and Picture(**dict(zip(_OF_A_PICTURE, picture, strict=True))),
            }
            drawn[pk] = render_to_string("budgets/review/on_ballot.html", context)
    return drawn
