"""Rows of exact numbers, handed to HiGHS as whole ones."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, OptimizeResult, milp
from scipy.sparse import csr_array

from allocations.engine.model import Chosen, Model, Number, Row, Variable, common_unit

OPTIMAL, INFEASIBLE = 0, 2
LARGEST_WEIGHT = 50_000
"""With weights in the millions, HiGHS calls some feasible problems impossible."""
WIDEST_PRESOLVED = 1000
"""Presolve takes time quadratic in a row's length, and does not watch the clock."""


class Outcome(NamedTuple):
    chosen: Chosen | None
    bound: float
    """No solution gains more: −∞ where there is none, +∞ where nothing is known."""


class Program:
    def __init__(self, model: Model) -> None:
        self.decisions = model.decisions
        self.loosened = False
        variables: list[Variable] = [*model.decisions, *model.helpers]
        self.places = {variable: place for place, variable in enumerate(variables)}
        self.greatest = np.array([1] * len(model.decisions) + list(model.helpers.values()))

    def block(self, rows: Iterable[Row]) -> LinearConstraint:
        weights: list[Number] = []
        columns: list[int] = []
        starts, lows, highs = [0], [], []
        for row in chain.from_iterable(map(self._tamed, rows)):
            weights += row.weights.values()
            columns += map(self.places.__getitem__, row.weights)
            starts.append(len(columns))
            lows.append(-math.inf if row.low is None else float(row.low))
            highs.append(math.inf if row.high is None else float(row.high))
        shape = (len(lows), len(self.places))
        matrix = csr_array((weights, columns, starts), shape=shape, dtype=float)
        return LinearConstraint(matrix, lows, highs)

    def _tamed(self, row: Row) -> Iterator[Row]:
        """The row in small whole numbers, so that to break it is to break it by at least 1.

        Where that takes rounding, it is loosened: every true solution stays, so bounds and
        “impossible” remain true, and the exact check of each plan catches the false ones.
        """
        given = row.weights.values()
        largest = max((max(weight, -weight) for weight in given), default=0)
        if largest <= LARGEST_WEIGHT and all(type(weight) is int for weight in given):
            yield row
            return
        unit = common_unit(given)
        if largest > LARGEST_WEIGHT * unit:
            unit *= math.ceil(largest / unit / LARGEST_WEIGHT)
            self.loosened = True
        if row.high is not None:
            yield Row(
                {v: weight // unit for v, weight in row.weights.items()}, high=row.high // unit
            )
        if row.low is not None:
            raised = {v: math.ceil(weight / unit) for v, weight in row.weights.items()}
            yield Row(raised, low=math.ceil(row.low / unit))

    def maximise(
        self, gains: Mapping[Variable, int], blocks: list[LinearConstraint], deadline: float
    ) -> Outcome:
        result = self._run(gains, blocks, deadline, whole=True)
        if result.x is None:
            return Outcome(None, -math.inf if result.status == INFEASIBLE else math.inf)
        taken = np.flatnonzero(result.x[: len(self.decisions)] > 0.5)
        chosen = frozenset(self.decisions[place] for place in taken)
        return Outcome(chosen, whole_bound(-result.mip_dual_bound))

    def relax(
        self, gains: Mapping[Variable, int], blocks: list[LinearConstraint], deadline: float
    ) -> float:
        """A bound, from allowing decisions to be taken in part."""
        result = self._run(gains, blocks, deadline, whole=False)
        return whole_bound(-result.fun) if result.status == OPTIMAL else math.inf

    def _run(
        self,
        gains: Mapping[Variable, int],
        blocks: list[LinearConstraint],
        deadline: float,
        whole: bool,
    ) -> OptimizeResult:
        seconds = deadline - time.monotonic()
        if seconds <= 0:
            return OptimizeResult(x=None, status=None)
        costs = np.zeros(len(self.places))
        for variable, gain in gains.items():
            costs[self.places[variable]] = -gain
        widest = max(np.diff(block.A.indptr).max(initial=0) for block in blocks)
        presolve = bool(widest <= WIDEST_PRESOLVED)
        return milp(
            costs,
            integrality=whole & (self.greatest == 1),
            bounds=Bounds(0, self.greatest),
            constraints=[block for block in blocks if block.A.shape[0]],
            options={"time_limit": seconds, "mip_rel_gap": 0, "presolve": presolve},
        )


def whole_bound(bound: float) -> float:
    """Gains are whole. The allowance is for HiGHS's rounding, and errs towards claiming less."""
    return math.floor(bound + 0.25) if math.isfinite(bound) else math.inf
