"""Iterative proportional fitting, and rounding that keeps the totals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow

from lab.population.engine.people import Floats, Ints

MOST_SWEEPS = 300
SETTLED = 1e-7
"""A sweep that moves no cell by this many people is the last."""
NEARLY_WHOLE = 1e-3

type Tick = Callable[[], None]
"""Called now and then. It raises to cancel the work."""


class Margin(NamedTuple):
    places: Ints
    """For each cell, the total that it counts towards."""
    totals: Floats
    """NaN leaves those cells free."""


def fit(seed: Floats, margins: Sequence[Margin], tick: Tick = lambda: None) -> Floats:
    """Scale the cells to each margin in turn. If they cannot all be met, the last one is."""
    cells = seed.astype(float).ravel()
    for _sweep in range(MOST_SWEEPS):
        tick()
        before = cells
        for places, totals in margins:
            sums = np.bincount(places.ravel(), cells, len(totals))
            # A total of 0 that cannot be met must not wipe out what a later margin needs.
            factors = np.where(np.isnan(totals), 1, totals / np.where(sums > 0, sums, 1))
            cells = cells * np.maximum(factors, 1e-12)[places.ravel()]
            cells[(cells > 0) & (cells < 1e-100)] = 1e-100
        if np.abs(cells - before).max(initial=0) < SETTLED:
            break
    return cells.reshape(seed.shape)


def shares(weights: Floats) -> Floats:
    """Of each row. A row of zeros stays so."""
    sums = weights.sum(axis=-1, keepdims=True)
    return np.asarray(weights / np.where(sums > 0, sums, 1))


def apportion(weights: Floats, totals: Ints | int) -> Ints:
    """Share each row's total by largest remainder. A row of zeros gets nothing."""
    exact = shares(weights) * np.asarray(totals)[..., None]
    floors = np.floor(exact + 1e-9)
    left = np.rint(exact.sum(axis=-1) - floors.sum(axis=-1))
    ranks = np.argsort(floors - exact, axis=-1, kind="stable").argsort(axis=-1)
    return np.asarray(floors + (ranks < left[..., None]), np.int64)


def round_table(cells: Floats, blocks: Ints, tick: Tick = lambda: None) -> Ints:
    """Round each cell up or down, keeping each row's sum and each column's within a block."""
    sums = np.zeros((blocks.max() + 1, cells.shape[1]))
    np.add.at(sums, blocks, cells)
    nearest = np.rint(sums)
    wanted = _round_rows(np.where(np.abs(sums - nearest) < NEARLY_WHOLE, nearest, sums), tick)
    rounded = _round_rows(cells, tick)
    np.subtract.at(wanted, blocks, rounded)
    return rounded + _corrections(cells, rounded, blocks, wanted.ravel())


def _round_rows(cells: Floats, tick: Tick) -> Ints:
    """By largest remainder. What a level loses in one row counts for it in the next.

    Otherwise a rare level would lose in every small group, and vanish.
    """
    rounded = np.floor(cells + 1e-9).astype(np.int64)
    remainders = cells - rounded
    left = np.rint(remainders.sum(axis=1)).astype(np.int64)
    owed = np.zeros(cells.shape[1])
    for step, row in enumerate(np.flatnonzero(left > 0)):
        if step % 5000 == 0:
            tick()
        owed += remainders[row]
        claims = np.where(remainders[row] > 1e-9, owed, -np.inf)
        raised = np.argsort(-claims, kind="stable")[: left[row]]
        rounded[row, raised] += 1
        owed[raised] -= 1
    return rounded


def _corrections(cells: Floats, rounded: Ints, blocks: Ints, short: Ints) -> Ints:
    """Move people within rows, from columns with too many to those with too few, as a flow."""
    changes = np.zeros_like(rounded)
    if not short.any():
        return changes
    rows, levels = np.nonzero(np.abs(cells - rounded) > 1e-9)
    row_nodes, column_nodes = len(short) + rows, blocks[rows] * cells.shape[1] + levels
    source, sink = len(short) + len(cells), len(short) + len(cells) + 1
    is_up = rounded[rows, levels] > cells[rows, levels]
    off = np.flatnonzero(short)
    tails = [np.where(is_up, column_nodes, row_nodes), np.where(short[off] < 0, source, off)]
    heads = [np.where(is_up, row_nodes, column_nodes), np.where(short[off] < 0, off, sink)]
    room = np.concatenate([np.ones(len(rows)), np.abs(short[off])]).astype(np.int32)
    ends = (np.concatenate(tails).astype(np.int32), np.concatenate(heads).astype(np.int32))
    network = csr_array((room, ends), shape=(sink + 1, sink + 1))
    changes[rows, levels] = maximum_flow(network, source, sink).flow[row_nodes, column_nodes]
    return changes
