"""The poll answers that may be reported on, and the sides of opinion in them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from deliberation.engine.measures import Flags
from deliberation.engine.opinions import camps
from foundation.privacy import SMALLEST_GROUP, partition


@dataclass(frozen=True)
class Poll:
    options: Sequence[str]
    answers: Mapping[str, Collection[str]]
    """What each pseudonym approved. Keys that are not among the options are ignored."""

    @cached_property
    def approvals(self) -> Flags:
        """Rows are in the order of the pseudonyms, so two polls of the same people line up."""
        ballots = [set(self.answers[person]) for person in sorted(self.answers)]
        marks = [[option in ballot for option in self.options] for ballot in ballots]
        return np.array(marks, bool).reshape(len(ballots), len(self.options))

    def of(self, people: Collection[str]) -> "Poll":
        return Poll(self.options, {person: self.answers[person] for person in people})


def reportable(polls: Mapping[str, Poll]) -> tuple[dict[str, Poll], bool]:
    """The polls cut down to the answers that may be shown, and whether they are linked.

    Linked polls hold the same people. A change is then one of mind and not of who was there, and
    no total can be subtracted from another to find the answer of a lone dropout.
    """
    offered = {when: poll for when, poll in polls.items() if poll.options}
    if len(offered) == 2:
        first, second = offered.values()
        if len(both := first.answers.keys() & second.answers.keys()) >= SMALLEST_GROUP:
            return {when: poll.of(both) for when, poll in offered.items()}, True
    return {when: p for when, p in offered.items() if len(p.answers) >= SMALLEST_GROUP}, False


def sides(approvals: Flags, seed: int) -> NDArray[np.int64]:
    """Number each row's side. Side 0 is the largest camp, and no side has fewer than five.

    Camps that are too small are pooled, as the last side.
    """
    found = [str(camp) for camp in camps(approvals, seed)]
    named = partition(Counter(found)).named
    return np.array([named.index(camp) if camp in named else len(named) for camp in found])
