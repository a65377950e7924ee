"""From what is written on a paper to the marks that an online ballot would hold."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext

from elections import limits
from elections.models import Election, Kind
from elections.paper.layout import Sheet
from foundation.access.codes import keyed_hash

type Written = Mapping[int, int]
"""What stands beside each option's number: points, a rank, or 1 for a cross."""


class Entry(NamedTuple):
    district: str
    marks: dict[str, dict[str, int]] | None
    """None for a spoilt paper."""


def judge(sheet: Sheet, written: Written) -> tuple[Entry, str]:
    """The paper and how it breaks the limits, if it does. Then it can only be entered as spoilt."""
    marks = {}
    # In the order of an online ballot, so that nothing stored tells the two apart.
    for section in sorted(sheet.sections, key=lambda section: section.contest.pk):
        contest = section.contest
        own = {
            line.option.key: written[line.number]
            for line in section.lines
            if line.number in written
        }
        if own := dict(sorted(own.items())):
            is_ranked = contest.kind == Kind.RANKED
            marks[str(contest.pk)] = limits.points_for_ranks(contest, own) if is_ranked else own
    breaches = limits.breaches(sheet.contests, marks)
    if not breaches:
        return Entry(sheet.district, marks), ""
    # Quoted, since they tell a voter to change their choices, which a poll worker must not do.
    told = gettext("Online, the voter would be told: “%(limits)s”") % {"limits": " ".join(breaches)}
    return Entry(sheet.district, None), told


def fingerprint_of(election: Election, entries: Iterable[Entry]) -> str:
    """The same for the same papers, however their file was saved or sorted."""
    papers = sorted(json.dumps(entry, sort_keys=True) for entry in entries)
    return keyed_hash("papers", "\n".join([election.key, *papers]))
