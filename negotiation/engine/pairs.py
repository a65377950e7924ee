"""The Nash solution of every worker with every other person as boss, in floats for speed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foundation.messages import InputError, _

type Floats = NDArray[np.float64]
type Table = Sequence[Sequence[Any]] | NDArray[Any]

TIE = 1e-13
"""Products this close, relative to their size, are tied. Rounding errs by about 1e-15."""
MAX_UTILITIES = 25_000_000
MAX_PRODUCTS = 200_000_000_000
_BLOCK = 50_000  # Products at a time: they stay in the processor's cache.


@dataclass(frozen=True)
class MeanNash:
    """A row for each worker: means over the bosses with whom there is a deal, or NaN if none."""

    levels: Floats
    """Workers × issues. Levels are numbered from 1, as in toughness."""
    worker_utility: Floats
    boss_utility: Floats
    deals: NDArray[np.int64]
    """The bosses with whom some outcome is worth more than 0 to both."""
    tied: NDArray[np.int64]
    """The bosses with whom several outcomes share the greatest product."""


def mean_nash(weights: Table, curves: Table) -> MeanNash:
    """From `weights[person][issue]` and `curves[person][issue][level]`, on any scale.

    A boss has another person's weights, with each curve reversed. Reservation values are 0. Tied
    outcomes count equally, which is the expected result of a fair lot: taking the first would
    always favour the boss.
    """
    people = len(weights)
    if people < 2:
        raise InputError(_("Pairing workers with bosses needs at least two people."))
    shape = tuple(map(len, curves[0]))
    size = math.prod(shape)
    if people * size > MAX_UTILITIES or people * people * size > MAX_PRODUCTS:
        raise InputError(_("There are too many people and deals to pair everyone with everyone."))
    workers = utilities(weights, curves)
    # Reversing every curve reverses the list of outcomes.
    bosses = np.ascontiguousarray(workers[:, ::-1])
    facts = np.ones((size, 3 + len(shape)))
    facts[:, 3:] = np.indices(shape).reshape(len(shape), size).T + 1
    totals, tied = np.zeros((people, facts.shape[1])), np.zeros(people, np.int64)
    for at, worker in enumerate(workers[:-1]):
        facts[:, 1] = worker
        # Where the product is greatest, the boss has that product over the worker's utility.
        facts[:, 2] = np.divide(1, worker, out=np.zeros(size), where=worker > 0)
        products, sums = _sum_over_best(worker, bosses[at + 1 :], facts)
        sums[:, 2] *= products
        others, sums = at + 1 + np.flatnonzero(products), sums[products > 0]
        tied[at] += np.count_nonzero(sums[:, 0] > 1)
        tied[others] += sums[:, 0] > 1
        deal = sums / sums[:, :1]
        totals[at] += deal.sum(axis=0)
        # With the roles exchanged, the deal is its mirror image: each pair is solved only once.
        totals[others] += np.hstack((deal[:, [0, 2, 1]], np.add(shape, 1) - deal[:, 3:]))
    deals = totals[:, 0].astype(np.int64)
    means = totals / np.where(deals, deals, np.nan)[:, None]
    return MeanNash(means[:, 3:], means[:, 1], means[:, 2], deals, tied)


def utilities(weights: Table, curves: Table) -> Floats:
    """People × outcomes, with the last issue's level changing fastest."""
    shares = np.array(weights, dtype=float)
    _check(shares, _("Everyone must give some weight to an issue, and none below 0."))
    shares /= shares.sum(axis=1, keepdims=True)
    table = np.zeros((len(shares), 1))
    for issue, share in enumerate(shares.T):
        curve = np.array([person[issue] for person in curves], dtype=float)
        _check(curve, _("Every curve needs a level worth more than 0, and none below 0."))
        worth = share[:, None] * curve / curve.max(axis=1, keepdims=True)
        table = (table[:, :, None] + worth[:, None, :]).reshape(len(shares), -1)
    return table


def _check(rows: Floats, complaint: str) -> None:
    if not (np.isfinite(rows).all() and (rows >= 0).all() and rows.any(axis=1).all()):
        raise InputError(complaint)


def _sum_over_best(worker: Floats, bosses: Floats, facts: Floats) -> tuple[Floats, Floats]:
    """For each boss: the greatest product, and the facts summed over the outcomes that reach it."""
    greatest, sums = np.empty(len(bosses)), np.empty((len(bosses), facts.shape[1]))
    step = max(1, _BLOCK // len(worker))
    for start in range(0, len(bosses), step):
        block = slice(start, start + step)
        products = bosses[block] * worker
        rows, best = np.arange(len(products)), products.argmax(axis=1)
        greatest[block] = products[rows, best]
        sums[block] = facts[best]
        bar = greatest[block] * (1 - TIE)
        products[rows, best] = 0
        if len(ties := np.flatnonzero(products.max(axis=1) >= bar)):
            sums[start + ties] += (products[ties] >= bar[ties, None]).astype(float) @ facts
    return greatest, sums
