"""Search among heirs who can all have something. Welfare here is the sum of log utilities."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

type Whole = NDArray[np.int64]
type Real = NDArray[np.float64]

ROUNDING = 1e-11
"""Log welfares closer than this count as tied."""


def totals(values: Whole, owners: Whole) -> Whole:
    held = values[owners, np.arange(len(owners))]
    return np.bincount(owners, held, len(values)).astype(np.int64)


def log_welfare(values: Whole, owners: Whole) -> float:
    held = totals(values, owners)
    return float(np.log(held).sum()) if held.all() else -math.inf


def climb(values: Whole, start: Whole) -> Whole:
    """Move and swap goods while the product rises, comparing whole numbers.

    Where no move helps, the division is envy-free up to one good: if it were not, moving the
    envied good that costs its owner least for what it gives the envier would raise the product.
    """
    owners = start.copy()
    goods = np.arange(len(owners))
    while True:
        held = totals(values, owners)
        now = held[owners]
        left = now - values[owners, goods]
        moves = (held[:, None] + values) * left / (held[:, None] * now)
        moves[owners, goods] = 0
        heir, good = np.unravel_index(moves.argmax(), moves.shape)
        # Both products are exact in a float, so their ratio is above 1 just when it should be.
        if moves[heir, good] > 1:
            owners[good] = heir
            continue
        after = left[:, None] + values[owners]
        swaps = after * after.T / np.outer(now, now)
        swaps[owners[:, None] == owners] = 0
        one, other = np.unravel_index(swaps.argmax(), swaps.shape)
        if swaps[one, other] <= 1:
            return owners
        owners[one], owners[other] = owners[other], owners[one]


def shake(values: Whole, start: Whole, rounds: int, lot: np.random.Generator) -> Whole:
    """Climb again and again, each time after passing a few goods round at random."""
    best = current = climb(values, start)
    for _ in range(rounds):
        trial = current.copy()
        goods = lot.permutation(len(trial))[: lot.integers(3, 7)]
        trial[goods] = np.roll(trial[goods], 1)
        trial[goods[0]] = lot.integers(len(values))
        if not totals(values, trial).all():
            continue
        trial = climb(values, trial)
        if log_welfare(values, trial) >= log_welfare(values, current):
            current = trial
        if log_welfare(values, current) > log_welfare(values, best) + ROUNDING:
            best = current
    return best


def _shared_out(prices: Real, heirs: int) -> tuple[float, Real]:
    """The greatest log welfare if all valued goods at these prices and cheap ones could be cut up.

    A good dearer than an equal share, such as a house, goes whole to an heir who gets no more.
    Also returns the slope in each log price.
    """
    falling = np.sort(prices)[::-1]
    level = (np.cumsum(falling[::-1])[::-1][:heirs] / np.arange(heirs, 0, -1)).min()
    return float(np.log(falling[:heirs].clip(level)).sum()), (prices / level).clip(max=1)


def ceiling(values: Whole, rates: Real) -> float:
    """No division's log welfare is higher: at any rates, a good is worth its top bid at most."""
    prices = (values * rates[:, None]).max(axis=0)
    return _shared_out(prices, len(values))[0] - float(np.log(rates).sum())


def market_rates(values: Whole) -> Real:
    """A price for a point of each heir's that makes the `ceiling` low."""
    with np.errstate(divide="ignore"):
        logs = np.log(values)

    def smoothed(log_rates: Real, blur: float) -> tuple[float, Real]:
        bids = (logs + log_rates[:, None]) / blur
        top = bids.max(axis=0)
        parts = np.exp(bids - top)
        whole = parts.sum(axis=0)
        welfare, slopes = _shared_out(np.exp(blur * (top + np.log(whole))), len(values))
        return welfare - log_rates.sum(), parts / whole @ slopes - 1

    log_rates = np.log(len(values) / values.sum(axis=1))
    limits = [(rate - 8, rate + 8) for rate in log_rates]
    for blur in (1e-1, 1e-2, 1e-3, 1e-4):
        log_rates = minimize(smoothed, log_rates, (blur,), "L-BFGS-B", jac=True, bounds=limits).x
    rates: Real = np.exp(log_rates)
    return rates


def _levelled(spent: Sequence[float], money: float) -> float:
    """The greatest product when the money may be poured out freely, to the poorest first."""
    rising = sorted(spent)
    wet = len(rising)
    money += sum(rising)
    product = 1.0
    while wet > 1 and rising[wet - 1] * wet > money:
        wet -= 1
        money -= rising[wet]
        product *= rising[wet]
    return product * (money / wet) ** wet


def exhaust(values: Whole, start: Whole, rates: Real, steps: int) -> tuple[Whole, bool]:
    """Branch and bound. Returns the best found, and whether the steps sufficed to prove it."""
    priced = values * rates[:, None]
    order = np.argsort(-priced.max(axis=0), kind="stable")
    costs = priced[:, order].T.tolist()
    unspent = [*np.cumsum(priced.max(axis=0)[order][::-1])[::-1].tolist(), 0.0]
    takers = [[int(h) for h in np.argsort(-priced[:, g]) if values[h, g]] for g in order]
    rows = values.tolist()
    twin = [rows.index(row) for row in rows]
    best, record = start.copy(), float((totals(values, start) * rates).prod())
    spent, path = [0.0] * len(values), [0] * len(order)

    def visit(depth: int) -> None:
        nonlocal steps, record
        steps -= 1
        if steps < 0 or _levelled(spent, unspent[depth]) <= record * (1 + ROUNDING):
            return
        if depth == len(order):
            best[order], record = path, math.prod(spent)
            return
        tried = set()
        for heir in takers[depth]:
            before = spent[heir]
            if (twin[heir], before) not in tried:
                tried.add((twin[heir], before))
                spent[heir], path[depth] = before + costs[depth][heir], heir
                visit(depth + 1)
                spent[heir] = before

    visit(0)
    return best, steps >= 0
