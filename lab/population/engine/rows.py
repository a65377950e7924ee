"""Grouping and joining rows of level codes."""

from collections.abc import Mapping, Sequence

import numpy as np

from lab.population.engine.people import Ints

type Rows = Mapping[str, Ints]


def row_numbers(columns: Sequence[Ints], rows: int) -> tuple[Ints, Ints]:
    """One number for rows that agree in every column, and the first row with each number."""
    keys = np.zeros(rows, np.int64)
    for codes in columns:
        if keys.max(initial=0) > 2**40:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * (codes.max(initial=0) + 1) + codes
    _keys, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return numbers, firsts


def joined(one: Rows, other: Rows, on: Sequence[str]) -> tuple[Ints, Ints, int]:
    """Row numbers that both sets of rows share, and how many numbers there are."""
    split, rest = (len(next(iter(rows.values()))) for rows in (one, other))
    columns = [np.concatenate([one[name], other[name]]) for name in on]
    numbers, firsts = row_numbers(columns, split + rest)
    return numbers[:split], numbers[split:], len(firsts)
