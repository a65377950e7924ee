"""What a grouping is given. It returns a plan: each person's group, in one row a round.

A plan with one row holds for every round.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

type Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Crowd:
    people: int
    groups: int
    rounds: int
    traits: Numbers
    """One row a column, with its values numbered from 0."""
    met: NDArray[np.int16] | None
    effort: float
    lots: np.random.Generator

    @classmethod
    def of(
        cls,
        people: int,
        groups: int,
        rounds: int,
        seed: int,
        traits: Sequence[Sequence[Hashable]],
        met: np.ndarray | None,
        effort: float,
    ) -> Self:
        numbered = np.array([_numbered(column) for column in traits], np.int64).reshape(-1, people)
        earlier = None
        if met is not None and met.any():
            earlier = np.array(met, np.int16, order="C")
            np.fill_diagonal(earlier, 0)
        lots = np.random.default_rng(seed % 2**64)
        return cls(people, groups, rounds, numbered, earlier, effort, lots)

    def in_order_of_traits(self) -> Numbers:
        """Everyone, with like beside like, and otherwise by lot."""
        return np.lexsort((self.lots.permutation(self.people), *self.traits[::-1]))

    def deal(self, order: Numbers) -> Numbers:
        """Hand people out to the groups in turn, like cards."""
        group_of = np.empty(self.people, np.int64)
        group_of[order] = np.arange(self.people) % self.groups
        return group_of


def _numbered(column: Sequence[Hashable]) -> list[int]:
    """Shorter values first, so that ages and the like are in order."""
    values = sorted(dict.fromkeys(column), key=lambda value: (len(str(value)), str(value)))
    number_of = {value: number for number, value in enumerate(values)}
    return [number_of[value] for value in column]
