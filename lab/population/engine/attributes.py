"""Giving people, or households, one more attribute."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from lab.population.engine import ages
from lab.population.engine.census import AREA, GENDER, POSITION, Census, Counts, Unit
from lab.population.engine.fitting import Margin, Tick, apportion, fit, round_table, shares
from lab.population.engine.people import Floats, Ints
from lab.population.engine.rows import Rows, joined, row_numbers


def order_of(census: Census, unit: Unit, known: Collection[str] = (AREA,)) -> list[str]:
    """What neighbourhoods publish comes first, so that what only the region gives follows from it.

    Within each part gender and ages lead, since most tables go by them.
    """
    tables = census.counting(unit)
    left = {name for table in tables for name in table.columns} - set(known)
    whole = [table for table in tables if table.is_local and census.is_whole(table)]
    # Household positions wait for ages in years, so that minors can be the children.
    local = {name for table in whole for name in table.columns} - {POSITION}
    leading = [name for name in (GENDER, *census.ages) if name in left]
    order = [name for name in leading if name in local]
    rest = [name for name in leading if name not in local] + sorted(
        left - set(leading),
        key=lambda name: (-len(census.counting(unit, name)), len(census.levels[name]), name),
    )
    rest.sort(key=lambda name: name not in local)
    while rest:
        # Once people have a trade, their sector is settled, and could not be fitted any more.
        waiting = local.intersection(rest)
        ready = (
            name for name in rest if not any(_settles(census, t, name, waiting) for t in tables)
        )
        order.append(next(ready))
        rest.remove(order[-1])
    return order


def _settles(census: Census, table: Counts, name: str, others: Collection[str]) -> bool:
    if name not in table.columns:
        return False
    own = table.columns[name][table.counts > 0]
    return any(
        len(row_numbers([own, codes[table.counts > 0]], len(own))[1]) == len(np.unique(own))
        for other, codes in table.columns.items()
        if other in others and len(census.levels[other]) < len(census.levels[name])
    )


def conditions_of(name: str, tables: Sequence[Counts], known: Collection[str]) -> list[str]:
    """The known attributes that share a table with it, the neighbourhood first."""
    return [other for other in known if other == AREA or any(other in t.columns for t in tables)]


def hand_out(
    name: str,
    known: Rows,
    tables: Sequence[Counts],
    census: Census,
    chance: np.random.Generator,
    tick: Tick,
    favoured: tuple[int, NDArray[np.bool_]] | None = None,
) -> Ints:
    """A level for each. `favoured` is a level, and who in each group is first in line for it."""
    given = conditions_of(name, tables, known)
    members, firsts = row_numbers([known[other] for other in given], len(known[AREA]))
    groups = {other: known[other][firsts] for other in given}
    numbers = _numbers(name, groups, np.bincount(members), tables, census, tick)
    levels, turns = np.arange(numbers.shape[1]), chance.random(len(members))
    if favoured:
        levels, turns = np.roll(levels, -favoured[0]), turns - favoured[1]
    codes = np.empty(len(members), np.int64)
    codes[np.lexsort((turns, members))] = np.repeat(
        np.tile(levels, len(numbers)), numbers[:, levels].ravel()
    )
    return codes


def binding(name: str, tables: Sequence[Counts], census: Census) -> list[Counts]:
    """The local tables whose numbers are to be met, rather than those of only some people."""
    local = [table for table in tables if table.is_local]
    most = max(_levels_in(table, name) for table in tables)
    return [t for t in local if census.is_whole(t)] or [
        t for t in local if _levels_in(t, name) == most
    ]


def _levels_in(table: Counts, name: str) -> int:
    return len(np.unique(table.columns[name]))


def _numbers(
    name: str, groups: Rows, sizes: Ints, tables: Sequence[Counts], census: Census, tick: Tick
) -> Ints:
    """How many in each group get each level."""
    levels = len(census.levels[name])
    possible = np.ones((len(sizes), levels))
    if name in census.ages:
        spans = {age: census.spans[age] for age in census.ages}
        possible = ages.overlap(*ages.bounds(groups, spans), spans[name])
    seed = _expected(name, groups, tables, levels) * (possible > 0)
    seed = shares(np.where(seed.any(axis=1, keepdims=True), seed, possible)) * sizes[:, None]
    margins, blocks = [], groups[AREA]
    # Where tables disagree the last has its way: the most detailed, then the one most to the point.
    for table in sorted(
        binding(name, tables, census),
        key=lambda table: (len(table.columns.keys() & groups.keys()), -len(table.published)),
    ):
        given = [other for other in groups if other in table.columns]
        blocks, published = _published(name, table, groups, given, levels)
        people = np.bincount(blocks, sizes, len(published)).astype(np.int64)
        totals = np.where(published.any(axis=1)[:, None], apportion(published, people), np.nan)
        margins.append(Margin(blocks[:, None] * levels + np.arange(levels), totals.ravel()))
    if margins:
        # A neighbourhood may have people of a kind that the region's table does not.
        seed += 1e-9 * possible
        margins.append(Margin(np.repeat(np.arange(len(sizes)), levels), sizes.astype(float)))
        seed = shares(fit(seed, margins, tick)) * sizes[:, None]
    return round_table(seed, blocks, tick)


def _expected(name: str, groups: Rows, tables: Sequence[Counts], levels: int) -> Floats:
    """Each group's shares in the region. A further table adds what it alone goes by."""
    ranked = sorted(
        tables,
        key=lambda table: (
            -_levels_in(table, name),
            table.is_local,
            -len(table.columns.keys() & groups.keys()),
            -table.counts.sum(),
        ),
    )
    given = [[other for other in groups if other != AREA and other in t.columns] for t in ranked]
    expected, used = _shares(name, ranked[0], groups, given[0], levels), set(given[0])
    for table, own in zip(ranked, given, strict=True):
        if not table.is_local and not set(own) <= used:
            finer = _shares(name, table, groups, own, levels)
            coarser = _shares(name, table, groups, [c for c in own if c in used], levels)
            expected *= np.divide(finer, coarser, out=np.ones_like(finer), where=coarser > 0)
            used |= set(own)
    return expected


def _shares(name: str, table: Counts, groups: Rows, given: Sequence[str], levels: int) -> Floats:
    """A group that the table has nobody in gets the shares of a wider one."""
    given = sorted(given, key=lambda other: -_levels_in(table, other))
    found = np.zeros((len(groups[AREA]), levels))
    for kept in range(len(given), -1, -1):
        if (empty := ~found.any(axis=1)).any():
            blocks, published = _published(name, table, groups, given[:kept], levels)
            found[empty] = shares(published)[blocks[empty]]
    return found


def _published(
    name: str, table: Counts, groups: Rows, given: Sequence[str], levels: int
) -> tuple[Ints, Floats]:
    """The table with a row for each block of groups that agree on `given`, and each one's row."""
    blocks, rows, count = joined(groups, table.columns, given)
    cells = np.bincount(rows * levels + table.columns[name], table.counts, count * levels)
    return blocks, cells.astype(float).reshape(count, levels)
