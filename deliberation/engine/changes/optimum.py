"""The best that any set of winners could do within a vote's limits."""

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from deliberation.engine.measures import Flags, Floats
from elections.engine.problem import Problem

TIME_LIMIT = 30.0


def most_approvals(problem: Problem, approvals: Flags) -> int | None:
    """None, here and below, if the best could not be proved in time."""
    usage, capacity = _limits(problem)
    return _maximum(approvals.sum(axis=0).astype(float), [LinearConstraint(usage, ub=capacity)])


def most_represented(problem: Problem, approvals: Flags) -> int | None:
    """There is a variable for each option, then one for each distinct ballot."""
    ballots, copies = np.unique(approvals, axis=0, return_counts=True)
    usage, capacity = _limits(problem)
    has_a_winner = sparse.hstack(
        [-sparse.csr_array(ballots.astype(float)), sparse.eye_array(len(ballots))]
    )
    constraints = [
        LinearConstraint(np.pad(usage, ((0, 0), (0, len(ballots)))), ub=capacity),
        LinearConstraint(has_a_winner, ub=0),
    ]
    return _maximum(np.concatenate([np.zeros(approvals.shape[1]), copies]), constraints)


def _limits(problem: Problem) -> tuple[Floats, Floats]:
    options = range(len(problem.costs))
    usage = [problem.costs, *([limit.usage.get(c, 0) for c in options] for limit in problem.limits)]
    capacity = [problem.budget, *(limit.capacity for limit in problem.limits)]
    return np.array(usage, float), np.array(capacity, float)


def _maximum(gains: Floats, constraints: list[LinearConstraint]) -> int | None:
    found = milp(
        -gains,
        constraints=constraints,
        integrality=np.ones(len(gains)),
        bounds=Bounds(0, 1),
        options={"time_limit": TIME_LIMIT, "mip_rel_gap": 0},
    )
    return round(-found.fun) if found.success else None
