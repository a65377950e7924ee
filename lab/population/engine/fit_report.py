"""How near a finished population is to each table. It counts the people afresh."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from lab.population.engine.census import AREA, MOTHER_AGE, Census, Counts, Unit
from lab.population.engine.fitting import Margin, Tick, fit, shares
from lab.population.engine.households import levels_of
from lab.population.engine.people import Floats, Ints
from lab.population.engine.rows import Rows, joined
from lab.population.engine.synthesis import Population


@dataclass(frozen=True)
class Fit:
    table: Counts
    is_fitted: bool
    """The others only guided the forming of households, and so are a check on it."""
    is_whole: bool
    cells: Rows
    published: Floats
    """Scaled to the population's size."""
    wanted: Floats
    """For a region's table of people, once fitted to the neighbourhoods' margins."""
    made: Floats

    @property
    def error(self) -> float:
        return self._error(self.wanted)

    @property
    def published_error(self) -> float:
        return self._error(self.published)

    def _error(self, counts: Floats) -> float:
        return float(np.abs(self.made - counts).sum() / max(self.made.sum(), 1))


@dataclass(frozen=True)
class Disagreement:
    """A table's total for a neighbourhood, and the number that it was scaled to."""

    file: str
    area: int
    published: float
    used: float


def fits(census: Census, population: Population, tick: Tick) -> Iterator[Fit]:
    people, households = population.people, population.households
    persons = {AREA: people.neighbourhood.codes}
    persons |= {name: attribute.codes for name, attribute in people.attributes.items()}
    homes = {name: codes[households.heads] for name, codes in persons.items()}
    homes |= {name: attribute.codes for name, attribute in population.household_attributes.items()}
    scale = len(people) / census.sizes.sum()
    for table in census.tables:
        tick()
        if table.unit is Unit.PEOPLE and table.published == (AREA,):
            continue
        rows: Rows = persons if table.unit is Unit.PEOPLE else homes
        if table.unit is Unit.BIRTHS:
            rows = {MOTHER_AGE: levels_of(households.mothers_at_birth, census, MOTHER_AGE)}
        names = [name for name in table.published if name in rows]
        cells, counts, made = _side_by_side(census, table, rows, names)
        if not made.any():
            continue
        is_local = table.is_local and AREA in names
        published = wanted = counts * scale if is_local else shares(counts) * made.sum()
        if table.unit is Unit.PEOPLE and not is_local:
            wanted = _fitted_to_margins(census, cells, counts, persons, tick)
        is_formed = not set(names).isdisjoint(population.formed) or table.unit is not Unit.PEOPLE
        is_whole = not is_local or census.is_whole(table)
        # A table that falls far short may have been scaled up to everybody all the same.
        is_whole = is_whole or int(made.sum()) == len(_covered(census, cells, rows, [AREA]))
        yield Fit(table, not is_formed, is_whole, cells, published, wanted, made)


def disagreements(census: Census, report: Iterable[Fit]) -> Iterator[Disagreement]:
    for table in (one.table for one in report if one.is_whole):
        if table.is_local and table.unit is Unit.PEOPLE:
            totals = table.summed(AREA, len(census.sizes))
            is_listed = np.isin(np.arange(len(totals)), table.columns[AREA])
            for area in np.flatnonzero(is_listed & (np.abs(totals - census.sizes) > 1e-6)).tolist():
                published, used = round(float(totals[area]), 2), float(census.sizes[area])
                yield Disagreement(table.file, area, published, used)


def _covered(census: Census, table: Rows, rows: Rows, names: list[str]) -> Ints:
    """Those in the table's scope: in a neighbourhood that it has, and with labels that it has."""
    inside = np.ones(len(rows[names[0]]), bool)
    for name in names:
        listed = np.zeros(len(census.levels[name]) + 2, bool)
        listed[table[name]] = True
        inside &= listed[rows[name]]
    return np.flatnonzero(inside)


def _side_by_side(
    census: Census, table: Counts, rows: Rows, names: list[str]
) -> tuple[dict[str, Ints], Floats, Floats]:
    inside = _covered(census, table.columns, rows, names)
    kept = {name: rows[name][inside] for name in names}
    ours, theirs, count = joined(kept, table.columns, names)
    cells = {name: np.empty(count, np.int64) for name in names}
    for name, codes in cells.items():
        codes[ours], codes[theirs] = kept[name], table.columns[name]
    made = np.bincount(ours, minlength=count).astype(float)
    return cells, np.bincount(theirs, table.counts, count).astype(float), made


def _fitted_to_margins(
    census: Census, cells: Mapping[str, Ints], counts: Floats, persons: Rows, tick: Tick
) -> Floats:
    """The whole table fitted at once in each neighbourhood, and added up over them."""
    inside = _covered(census, cells, persons, list(cells))
    areas, homes = len(census.sizes), persons[AREA][inside]
    every_area = np.arange(areas)[:, None]
    sizes = np.bincount(homes, minlength=areas).astype(float)
    margins = []
    for name, (of_cell, of_person) in _with_margins(census, cells, persons).items():
        levels = len(census.levels[name]) + 2
        totals = np.bincount(homes * levels + of_person[inside], minlength=areas * levels)
        margins.append(Margin(every_area * levels + of_cell, totals.astype(float)))
    margins.append(Margin(every_area.repeat(len(counts), axis=1), sizes))
    return np.asarray(fit(np.outer(sizes, shares(counts)), margins, tick).sum(axis=0))


def _with_margins(
    census: Census, cells: Mapping[str, Ints], persons: Rows
) -> dict[str, tuple[Ints, Ints]]:
    """The level of each cell and each person, for attributes that neighbourhoods publish."""
    found = {}
    finest = next((name for name in reversed(census.ages) if name in cells), None)
    for name in persons:
        if name == AREA or not census.counting(Unit.PEOPLE, AREA, name):
            continue
        if name in cells:
            found[name] = cells[name], persons[name]
        elif finest and name in census.ages[: census.ages.index(finest)]:
            # A band that straddles two groups counts towards the one in which it starts.
            groups = levels_of(np.array(census.spans[finest])[:, 0], census, name)
            found[name] = groups[cells[finest]], groups[persons[finest]]
    return found
