"""The exact optimum of PAV, where it can be proved within a fixed amount of work.

The search goes round by round over the voters' possible numbers of wins. It drops a partial agenda
that another reached first, or that a Lagrangian bound shows cannot match the best one known.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from gmpy2 import mpq
from numpy.typing import NDArray

from elections.engine.exact import Rational
from elections.engine.sequential.rounds import Floats, Positions, Sitting

type Approvals = NDArray[np.int8]

MAX_CELLS = 20_000_000
"""Partial agendas times kinds of voter. A count and not a time, so every machine agrees."""
MAX_CELLS_AT_ONCE = 4_000_000
PRICE_STEPS = 150
MARGIN = 1e-9
"""Far above the relative rounding error of a score."""


def best_agenda(
    sittings: Sequence[Sitting], stakes: Floats, earlier: Floats, known: Floats
) -> list[int] | None:
    """The first best choices in tie order, or None if there are too many to rule out.

    `earlier` holds each voter's wins in other rounds, and `known` their wins under a good agenda.
    """
    options = [np.flatnonzero(sitting.approves.any(axis=1)) for sitting in sittings]
    if sum(map(len, options)) * len(stakes) > MAX_CELLS:
        return None
    tables, stakes, start, known_wins = _merge_alike(sittings, options, stakes, earlier, known)
    to_come = np.sum([table.max(axis=0) for table in tables], axis=0)
    harmonic = np.r_[0, np.cumsum(1 / np.arange(1, (start + to_come).max() + 1))]
    target = float(harmonic[known_wins] @ stakes) * (1 - MARGIN)
    prices = _prices(tables, stakes, harmonic, start, start + to_come, known_wins)
    wanted = (stakes / prices).astype(np.intp)
    worth = np.array([(table @ prices).max() for table in tables])

    wins, trail, cells = start[None, :], [], 0
    for number, table in enumerate(tables):
        cells += wins.size * len(table)
        if cells > MAX_CELLS or wins.size * len(table) > MAX_CELLS_AT_ONCE:
            return None
        wins = (wins[:, None, :] + table).reshape(-1, len(stakes))
        to_come -= table.max(axis=0)
        final = np.clip(wanted, wins, wins + to_come)
        bound = harmonic[final] @ stakes - (final - wins) @ prices + worth[number + 1 :].sum()
        hopeful = np.flatnonzero(bound >= target)
        kept = hopeful[np.sort(_distinct_rows(wins[hopeful].astype(np.int32))[0])]
        wins = wins[kept]
        trail.append(kept)

    position = _exactly_best(wins, stakes, harmonic)
    choices = []
    for kept, offered in zip(reversed(trail), reversed(options), strict=True):
        position, choice = divmod(int(kept[position]), len(offered))
        choices.append(int(offered[choice]))
    return choices[::-1]


def _merge_alike(
    sittings: Sequence[Sitting],
    options: Sequence[Positions],
    stakes: Floats,
    earlier: Floats,
    known: Floats,
) -> tuple[list[Approvals], Floats, Positions, Positions]:
    """Voters who always vote alike, and have won as much, become one with their joint stake."""
    ends = list(accumulate(map(len, options)))
    approves = np.zeros((ends[-1], len(stakes)), dtype=np.uint8)
    for sitting, offered, end in zip(sittings, options, ends, strict=True):
        approves[end - len(offered) : end, sitting.seats] = sitting.approves[offered]
    won = earlier.astype(np.int32)[:, None].view(np.uint8)
    first, kinds = _distinct_rows(np.hstack([np.packbits(approves, axis=0).T, won]))
    return (
        np.split(approves[:, first].astype(np.int8), ends[:-1]),
        np.bincount(kinds, weights=stakes),
        earlier[first].astype(np.intp),
        known[first].astype(np.intp),
    )


def _distinct_rows(rows: NDArray[np.integer]) -> tuple[Positions, Positions]:
    """Where each distinct row first occurs, and which of them each row is."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _rows, first, kinds = np.unique(whole, return_index=True, return_inverse=True)
    return first, kinds


def _prices(
    tables: Sequence[Approvals],
    stakes: Floats,
    harmonic: Floats,
    fewest: Positions,
    most: Positions,
    known: Positions,
) -> Floats:
    """A price on each voter's wins. Any prices give a true bound; these steps tighten it."""
    reached = harmonic[known] @ stakes
    best = prices = stakes / (known + 0.5)
    lowest, pace = np.inf, 1.0
    for _step in range(min(PRICE_STEPS, MAX_CELLS // (len(tables) * max(len(stakes), 1000)))):
        wanted = np.clip((stakes / prices).astype(np.intp), fewest, most)
        given = np.sum([table[(table @ prices).argmax()] for table in tables], axis=0)
        surplus = prices * (fewest + given - wanted)
        bound = harmonic[wanted] @ stakes + surplus.sum()
        if bound < lowest:
            best, lowest = prices, bound
        else:
            pace *= 0.93
        if bound <= reached * (1 + MARGIN) or not surplus.any():
            break
        change = pace * (bound - reached) / (surplus @ surplus) * surplus
        prices = np.maximum(prices * np.exp(-np.clip(change, -0.5, 0.5)), stakes / (most + 1))
    return best


def _exactly_best(wins: Positions, stakes: Floats, harmonic: Floats) -> int:
    scores = harmonic[wins] @ stakes
    close = np.flatnonzero(scores >= scores.max() * (1 - MARGIN))
    exact = list(accumulate((mpq(1, k) for k in range(1, wins.max() + 1)), initial=mpq(0)))

    def score(position: int) -> Rational:
        by_wins = np.bincount(wins[position], weights=stakes)
        return sum(exact[won] * int(by_wins[won]) for won in np.flatnonzero(by_wins))

    return max(map(int, close), key=score)
