"""A real opening poll as the start of every run."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from deliberation.engine.measures import Flags
from deliberation.engine.simulation.settings import PARAMETERS, Settings
from foundation.messages import InputError, _
from foundation.privacy import SMALLEST_GROUP

FEWEST_ANSWERS = 2 * SMALLEST_GROUP


def check_size(answers: int, options: int) -> None:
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
        check_size(*self.approvals.shape)
        # Sorted, so that the order in which people answered changes nothing.
        object.__setattr__(self, "approvals", self.approvals[np.lexsort(self.approvals.T)])

    @cached_property
    def minority(self) -> Flags:
        """The smaller of two clusters of opinion. Nobody, if the answers do not split."""
        from deliberation.engine.opinions import clusters

        smaller: Flags = np.asarray(clusters(self.approvals, 0, most=2)) > 0
        return smaller

    def settings(self, values: Mapping[str, Any]) -> Settings:
        voters, candidates = self.approvals.shape
        return Settings(**{**values, "voters": voters, "candidates": candidates, "ballot_size": 0})

    def digest(self) -> str:
        return hashlib.sha256(b"%d " % len(self.approvals) + self.approvals.tobytes()).hexdigest()
