"""The division of greatest Nash welfare, or one that is provably near it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from foundation.messages import InputError, _
from negotiation.engine.choosing import check_scores
from negotiation.engine.dividing import programs, searching
from negotiation.engine.dividing.searching import Whole
from negotiation.engine.dividing.shares import (
    MOST_GOODS,
    MOST_HEIRS,
    MOST_POINTS,
    Values,
    is_envy_free_up_to_one,
)

_QUICK_STEPS, _STEPS, _SHAKES = 3000, 150_000, 1500
_TIGHTENING_NODES, _PARETO_NODES, _PARETO_TRIES = 100, 200, 2
_NEAR_ENOUGH = 1e-5


@dataclass(frozen=True)
class Division:
    owners: tuple[int | None, ...]
    """None for a good that nobody values."""
    exact: bool
    gap: float
    """The best division's geometric mean of utilities is at most 1 + gap times this one's."""
    envy_free_up_to_one: bool
    pareto_optimal: bool
    """Proved so. False means that no improvement was found, but nor was one ruled out."""


def divide(values: Values, seed: int = 0, effort: float = 1) -> Division:
    """Give something of value to as many heirs as can be, then maximise the product of shares.

    The seed is the lot that settles ties. `effort` scales the search, and not the bound's truth.
    """
    _check(values)
    lot = np.random.default_rng(seed)
    heirs = lot.permutation(len(values))
    table = np.array(values, dtype=np.int64)[heirs]
    owners = _one_each(table)
    served = int((owners >= 0).sum())
    crowded = _crowded(table, owners)
    free = np.flatnonzero(~crowded)
    goods = np.flatnonzero(table.any(axis=0) & ~table[crowded].any(axis=0))
    exact, slack, pareto_optimal = True, 0.0, True
    if len(free):
        part = table[np.ix_(free, goods)]
        start = np.where(owners[goods] >= 0, np.searchsorted(free, owners[goods]), part.argmax(0))
        found, slack, pareto_optimal = _best(part, start, lot, effort)
        owners[goods], exact = free[found], slack == 0
    named = tuple(None if heir < 0 else int(heirs[heir]) for heir in owners)
    fair = is_envy_free_up_to_one(values, named)
    return Division(named, exact, math.expm1(slack / served), fair, pareto_optimal)


def _check(values: Values) -> None:
    check_scores(values)
    if len(values) > MOST_HEIRS or len(values[0]) > MOST_GOODS:
        raise InputError(
            _("At most %(heirs)s people can share at most %(goods)s things."),
            heirs=MOST_HEIRS,
            goods=MOST_GOODS,
        )
    if any(value > MOST_POINTS or value % 1 for row in values for value in row):
        raise InputError(_("Points must be whole numbers up to %(most)s."), most=MOST_POINTS)


def _one_each(table: Whole) -> Whole:
    """The best way to give one valued good to as many heirs as can have one; -1 for the rest."""
    shares = np.log(table.clip(1) / table.sum(axis=1, keepdims=True))
    serving = 1 - len(table) * shares.min()
    heirs, goods = linear_sum_assignment(np.where(table, serving + shares, 0), maximize=True)
    owners = np.full(table.shape[1], -1)
    owners[goods] = np.where(table[heirs, goods], heirs, -1)
    return owners


def _crowded(table: Whole, matched: Whole) -> NDArray[np.bool_]:
    """The heirs who want too few goods between them for each to have one.

    Serving as many as possible gives them those goods, one each, so the matching settles them.
    """
    crowded = ~np.isin(np.arange(len(table)), matched)
    while not crowded[rivals := matched[table[crowded].any(axis=0)]].all():
        crowded[rivals] = True
    return crowded


def _best(
    values: Whole, start: Whole, lot: np.random.Generator, effort: float
) -> tuple[Whole, float, bool]:
    """The owners, how far their log welfare may be from the best, and if Pareto-optimal."""
    rates = searching.market_rates(values)
    owners = start
    for shakes, steps in ((0, _QUICK_STEPS), (_SHAKES, _STEPS)):
        owners = searching.shake(values, owners, int(shakes * effort), lot)
        owners, proved = searching.exhaust(values, owners, rates, int(steps * effort))
        owners = searching.climb(values, owners)
        if proved:
            return owners, 0, True

    ceiling = searching.ceiling(values, rates)
    if ceiling - searching.log_welfare(values, owners) > _NEAR_ENOUGH * len(values):
        rival, bound = programs.tighten(values, owners, int(_TIGHTENING_NODES * effort))
        ceiling = min(ceiling, bound)
        if searching.log_welfare(values, rival) > searching.log_welfare(values, owners):
            owners = searching.climb(values, rival)
    for _attempt in range(_PARETO_TRIES):
        better, proved = programs.pareto_improvement(values, owners, _PARETO_NODES)
        if better is None:
            break
        owners = searching.climb(values, better)
    slack = max(0, ceiling - searching.log_welfare(values, owners)) + searching.ROUNDING
    return owners, slack, proved
