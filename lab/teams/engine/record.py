"""How a team voted, whatever its task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

type Whole = NDArray[np.int64]

ABSENT = -1


@dataclass(frozen=True)
class Record:
    """All but `succeeded` have a row for each decision. An attempt's rows are in order."""

    attempt: Whole
    step: Whole
    """From 0."""
    votes: Whole
    """Each member's first choice, or ABSENT."""
    chosen: Whole
    succeeded: NDArray[np.bool_]
    """For each attempt."""

    @property
    def lengths(self) -> Whole:
        return np.bincount(self.attempt, minlength=len(self.succeeded))

    @property
    def backers(self) -> Whole:
        """For each decision, the members who voted for the chosen action, a bit for each."""
        backed = self.votes == self.chosen[:, None]
        return np.asarray(backed @ (1 << np.arange(backed.shape[1])), np.int64)


def joined(records: Sequence[Record]) -> Record:
    firsts = np.cumsum([0] + [len(record.succeeded) for record in records[:-1]])
    return Record(
        np.concatenate([r.attempt + first for r, first in zip(records, firsts, strict=True)]),
        np.concatenate([record.step for record in records]),
        np.concatenate([record.votes for record in records]),
        np.concatenate([record.chosen for record in records]),
        np.concatenate([record.succeeded for record in records]),
    )


@dataclass(frozen=True)
class Team:
    members: Sequence[str]
    record: Record


@dataclass(frozen=True)
class Contest:
    strengths: Mapping[str, float]
    """Of each agent, the best first."""
    teams: Mapping[str, Team]
    """The diverse team, the uniform one, and the best agent alone."""


def line_ups[Agent](best_first: Sequence[Agent], members: int) -> dict[str, list[Agent]]:
    """A diverse team takes one of each agent, and then starts again with the best."""
    return {
        "diverse": [best_first[seat % len(best_first)] for seat in range(members)],
        "uniform": [best_first[0]] * members,
        "alone": [best_first[0]],
    }
