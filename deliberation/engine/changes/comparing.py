"""The polls before and after, side by side."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from deliberation.engine import measures
from deliberation.engine.changes.opinion_map import opinion_map
from deliberation.engine.changes.outcomes import outcomes
from deliberation.engine.changes.polls import Poll, reportable, sides
from elections.engine.method import Method
from elections.engine.profile import Option


def compare(
    all_polls: Mapping[str, Poll],
    options: Sequence[Option],
    method: Method | None,
    seed: int,
    tick: Callable[[], object] = lambda: None,
) -> dict[str, Any]:
    """The earlier poll comes first. Without a method, nothing is counted.

    Sides are found in the first poll. The largest is the majority, and the rest the minority.
    """
    polls, linked = reportable(all_polls)
    found: dict[str, Any] = {
        "answered": {when: len(poll.answers) for when, poll in all_polls.items()},
        "linked": linked,
        "polls": {},
    }
    if not polls:
        return found
    first, *later = polls.values()
    side_of = sides(first.approvals, seed)
    minority = side_of > 0
    favoured = None
    if minority.any():
        is_theirs = measures.minority_options(first.approvals, minority)
        favoured = list(compress(first.options, is_theirs))
    for when, poll in polls.items():
        has_sides = favoured is not None and (linked or poll is first)
        found["polls"][when] = {
            "people": len(poll.answers),
            "shares": _shares(poll, slice(None)),
            "minority_shares": _shares(poll, minority) if has_sides else {},
            "variance": measures.utility_variance(poll.approvals),
            "disagreement": measures.disagreement(poll.approvals, minority) if has_sides else None,
            "rules": outcomes(poll, options, method, favoured, tick) if method else {},
        }
    return found | {
        "sides": np.bincount(side_of).tolist(),
        "minority_options": favoured,
        "changed": _changed(first, later[0]) if linked else None,
        "map": opinion_map([first, *later] if linked else [first], side_of),
    }


def _shares(poll: Poll, people: measures.Flags | slice) -> dict[str, float]:
    return dict(zip(poll.options, poll.approvals[people].mean(axis=0).tolist(), strict=True))


def _changed(before: Poll, after: Poll) -> int:
    """Backing an option that was not there before is no change of mind."""
    shared = set(before.options) & set(after.options)
    return sum(
        shared.intersection(answer) != shared.intersection(after.answers[person])
        for person, answer in before.answers.items()
    )
