"""Two integer programs, for divisions too large to search through."""

import math

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, OptimizeResult, milp

from negotiation.engine.dividing.searching import Whole, totals

_INFEASIBLE = 2
_SOLVER_TOLERANCE = 1e-5
_LAST_RESORT_SECONDS = 60
"""Nodes are the real limit, so that a busy machine gives the same answer."""


def _owners(result: OptimizeResult, values: Whole) -> Whole:
    owners: Whole = result.x[: values.size].reshape(values.shape).argmax(axis=0)
    return owners


def _rows(values: Whole) -> tuple[sparse.csr_array, sparse.csr_array]:
    """With a variable for each heir and good: each good's owners, and each heir's utility."""
    heirs, goods = values.shape
    owned = sparse.hstack([sparse.eye_array(goods)] * heirs, format="csr")
    return owned, sparse.block_diag([sparse.csr_array(row[None] * 1.0) for row in values], "csr")


def tighten(values: Whole, owners: Whole, nodes: int) -> tuple[Whole, float]:
    """The solver's best division in so many nodes, and a ceiling on log welfare.

    The line through log k and log (k + 1) is at or above the logarithm at every whole number, so
    any set of such lines gives a true ceiling. They are densest near the utilities already found.
    """
    heirs = len(values)
    owned, utility = _rows(values)
    lines, heights = [], []
    for heir, now in enumerate(totals(values, owners)):
        near = now * np.geomspace(0.75, 1.33, 60)
        far = np.geomspace(1, values[heir].sum(), 30)
        points = np.unique(np.r_[near, far, now - 1, now].round().clip(1))
        slopes = np.log1p(1 / points)
        line = np.zeros((len(points), 2 * heirs))
        line[:, heir], line[:, heirs + heir] = -slopes, 1
        lines.append(line)
        heights.append(np.log(points) - slopes * points)
    # The variables: who owns what, then each heir's utility, then its logarithm.
    matrix = sparse.block_array(
        [[owned, None], [utility, -sparse.eye_array(heirs, 2 * heirs)], [None, np.vstack(lines)]]
    )
    fixed = np.r_[np.ones(len(owners)), np.zeros(heirs)]
    tops = np.concatenate(heights)
    result = milp(
        np.r_[np.zeros(values.size + heirs), -np.ones(heirs)],
        constraints=LinearConstraint(
            matrix, np.r_[fixed, np.full(len(tops), -np.inf)], np.r_[fixed, tops]
        ),
        integrality=np.r_[np.ones(values.size), np.zeros(2 * heirs)],
        bounds=Bounds(
            np.r_[np.zeros(values.size), np.ones(heirs), np.zeros(heirs)],
            np.r_[values.ravel() > 0, np.full(2 * heirs, np.inf)],
        ),
        options={"node_limit": nodes, "time_limit": _LAST_RESORT_SECONDS, "mip_rel_gap": 1e-7},
    )
    if result.x is None:
        return owners, math.inf
    return _owners(result, values), _SOLVER_TOLERANCE - result.mip_dual_bound


def pareto_improvement(values: Whole, owners: Whole, nodes: int) -> tuple[Whole | None, bool]:
    """A division better for some and worse for none, and whether it is proved that none exists."""
    owned, utility = _rows(values)
    now = totals(values, owners)
    result = milp(
        -values.ravel(),
        constraints=[
            LinearConstraint(owned, 1, 1),
            LinearConstraint(utility, now),
            LinearConstraint(values.reshape(1, -1), now.sum() + 1),
        ],
        integrality=np.ones(values.size),
        bounds=Bounds(0, 1),
        options={"node_limit": nodes, "time_limit": _LAST_RESORT_SECONDS},
    )
    if result.x is not None:
        better = _owners(result, values)
        gains = totals(values, better) - now
        if gains.min() >= 0 and gains.any():
            return better, False
    return None, result.status == _INFEASIBLE
