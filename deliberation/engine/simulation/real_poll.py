"""A real opening poll as the start of every run."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from deliberation.engine.measures import Flags
from deliberation.engine.opinions import camps
from deliberation.engine.simulation.settings import (
    FEWEST_ANSWERS,
    MOST_GROUPS,
    PARAMETERS,
    Settings,
)
from elections.engine.profile import Profile
from foundation.messages import InputError, _
from foundation.privacy import SMALLEST_GROUP


def _check_size(answers: int, options: int) -> None:
    most_answers, most_options = PARAMETERS["voters"].most, PARAMETERS["candidates"].most
    if not (FEWEST_ANSWERS <= answers <= most_answers and 2 <= options <= most_options):
        raise InputError(
            _(
                "This poll has %(answers)s answers and %(options)s options. A simulation needs "
                "%(fewest)s to %(most)s answers, and 2 to %(most_options)s options."
            ),
            answers=answers,
            options=options,
            fewest=FEWEST_ANSWERS,
            most=most_answers,
            most_options=most_options,
        )


@dataclass(frozen=True)
class RealPoll:
    approvals: Flags

    def __post_init__(self) -> None:
        _check_size(*self.approvals.shape)
        # Sorted, so that the order in which people answered changes nothing.
        object.__setattr__(self, "approvals", self.approvals[np.lexsort(self.approvals.T)])

    @classmethod
    def of(cls, profile: Profile) -> Self:
        if profile.has_points:
            raise InputError(_("These ballots have points or ranks. A simulation needs ticks."))
        _check_size(profile.voters, len(profile.options))
        ballots = profile.ballots
        approvals = np.zeros((len(ballots), len(profile.options)), bool)
        approvals[ballots.rows, ballots.choices] = True
        return cls(approvals.repeat(ballots.weights, axis=0))

    @cached_property
    def minority(self) -> Flags:
        """The smaller of two clusters of opinion. Nobody, if it has too few people to hide in."""
        smaller: Flags = camps(self.approvals, 0, most=2) > 0
        return smaller if smaller.sum() >= SMALLEST_GROUP else np.zeros_like(smaller)

    def usual_sizes(self, seats: int | None, room_size: int = 10) -> dict[str, int]:
        """Seats and groups that suit this poll, for whoever does not choose their own."""
        voters, options = self.approvals.shape
        seats = seats or min(Settings.seats, options // 2)
        return {
            "seats": min(seats, options - 1, int(PARAMETERS["seats"].most)),
            "groups": min(-(-voters // max(room_size, 2)), voters // 2, MOST_GROUPS),
        }

    def settings(self, values: Mapping[str, Any]) -> Settings:
        voters, candidates = self.approvals.shape
        return Settings(**{**values, "voters": voters, "candidates": candidates, "ballot_size": 0})

    def digest(self) -> str:
        return hashlib.sha256(b"%d " % len(self.approvals) + self.approvals.tobytes()).hexdigest()
