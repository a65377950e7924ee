"""The nearest of some situations to another."""

from collections.abc import Mapping

import numpy as np

from explanations.engine.policies.discretisers import Discretiser, Situation


class Neighbours:
    """Distance is one for each predicate that differs or, on a scale, for each band between."""

    def __init__(self, discretiser: Discretiser, visits: Mapping[Situation, int]) -> None:
        predicates = discretiser.predicates
        self._ranks = [{value: rank for rank, value in enumerate(one.values)} for one in predicates]
        self._most = np.array(
            [len(one.values) if one.ordered else 1 for one in predicates], np.int16
        )
        self._situations = sorted(visits, key=lambda situation: -visits[situation])
        self._table = np.array([self._ranked(one) for one in self._situations], np.int16)

    def nearest(self, situation: Situation) -> Situation:
        """Of those equally near, the one visited most."""
        apart = np.abs(self._table - np.array(self._ranked(situation), np.int16))
        return self._situations[int(np.minimum(apart, self._most).sum(axis=1).argmin())]

    def _ranked(self, situation: Situation) -> list[int]:
        return [ranks[value] for ranks, value in zip(self._ranks, situation, strict=True)]
