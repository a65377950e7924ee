"""Ages in years, bands and groups: how they join, and a year for each person."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lab.population.engine.census import Counts
from lab.population.engine.labels import OLDEST, Span
from lab.population.engine.people import Floats, Ints

# Within one range, each year is as likely as the next up to 65. After that fewer are alive.
_LIKELIHOOD = np.interp(np.arange(OLDEST + 1), [65, 95, 105], [1, 0.03, 0.0001])
_YOUNGER = np.concatenate([[0], np.cumsum(_LIKELIHOOD)])


def gaps(spans: Sequence[Span], low: int, high: int) -> list[Span]:
    """The ages from `low` to `high` that no span covers."""
    starts = [low, *(end + 1 for _start, end in spans)]
    ends = [*(start - 1 for start, _end in spans), high]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start <= end]


def bounds(columns: Mapping[str, Ints], spans: Mapping[str, Sequence[Span]]) -> tuple[Ints, Ints]:
    """The youngest and oldest that each row can be, by its columns among `spans`."""
    rows = len(next(iter(columns.values())))
    low, high = np.zeros(rows, np.int64), np.full(rows, OLDEST)
    for name in columns.keys() & spans.keys():
        starts, ends = np.array(spans[name]).T
        low, high = np.maximum(low, starts[columns[name]]), np.minimum(high, ends[columns[name]])
    return low, high


def overlap(low: Ints, high: Ints, spans: Sequence[Span]) -> Floats:
    """For each range, the share of it that lies in each span."""
    starts, ends = np.array(spans).T
    shared = _YOUNGER[np.minimum.outer(high, ends) + 1] - _YOUNGER[np.maximum.outer(low, starts)]
    whole = _YOUNGER[high + 1] - _YOUNGER[low]
    return np.asarray(shared.clip(0) / np.where(whole > 0, whole, np.inf)[:, None])


def with_coarser_ages(table: Counts, spans: Mapping[str, Sequence[Span]]) -> Counts:
    """`spans` has the coarsest first. A row that straddles two ranges is split between them."""
    ages = list(spans)
    finest = max((ages.index(name) for name in table.columns if name in spans), default=0)
    for name in ages[:finest]:
        if name not in table.columns:
            shares = overlap(*bounds(table.columns, spans), spans[name])
            rows, levels = shares.nonzero()
            columns = {other: codes[rows] for other, codes in table.columns.items()}
            counts = table.counts[rows] * shares[rows, levels]
            table = replace(table, columns=columns | {name: levels}, counts=counts)
    return table


def draw_years(low: Ints, high: Ints, chance: np.random.Generator) -> Ints:
    drawn = chance.uniform(_YOUNGER[low], _YOUNGER[high + 1])
    return np.asarray((np.searchsorted(_YOUNGER, drawn, "right") - 1).clip(low, high))
