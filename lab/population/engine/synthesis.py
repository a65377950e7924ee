"""A population, one attribute at a time, and then its households."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import NDArray

from foundation.messages import InputError, Message, _
from lab.engine.model import Progress
from lab.population.engine import ages
from lab.population.engine.attributes import conditions_of, hand_out, order_of
from lab.population.engine.census import AREA, GENDER, NOT_COUNTED, POSITION, Census, Counts, Unit
from lab.population.engine.families import ADULT
from lab.population.engine.fitting import apportion
from lab.population.engine.households import Households, described, form_households, roles_in
from lab.population.engine.labels import Role
from lab.population.engine.people import Attribute, Ints, People
from lab.population.engine.rows import Rows
from lab.population.engine.settings import MOST_PEOPLE, PopulationSettings

MOST_CELLS = 10_000_000
"""In a table that is fitted: its groups of people, times its levels."""


@dataclass(frozen=True)
class Population:
    people: People
    households: Households
    household_attributes: Mapping[str, Attribute]
    formed: Sequence[str]
    """The attributes that came out of forming households, and were not fitted."""
    notes: Sequence[Message]


def size_of(census: Census, settings: PopulationSettings) -> int:
    return settings.people or round(census.sizes.sum())


def levels_of_people(census: Census) -> dict[str, tuple[str, ...]]:
    return {name: census.levels[name] for name in order_of(census, Unit.PEOPLE)}


def seconds(census: Census, settings: PopulationSettings) -> float:
    people, areas = size_of(census, settings), len(census.sizes)
    if not 0 < people <= MOST_PEOPLE:
        template = _("The tables count %(people)s people. Set “people” to between 1 and %(most)s.")
        raise InputError(template, people=people, most=MOST_PEOPLE)
    if settings.counted_from > settings.counted_to:
        raise InputError(_("“counted_from” is an age above “counted_to”. Swap them."))
    cells = {t.file: areas * len(t.counts) for t in census.counting(Unit.PEOPLE) if not t.is_local}
    known = [AREA]
    for unit in (Unit.PEOPLE, Unit.HOUSEHOLDS):
        for name in order_of(census, unit, known):
            given = conditions_of(name, census.counting(unit, name), known)
            sizes = [len(census.levels[other]) for other in given if other not in census.ages]
            # Ages nest, so together they make about as many groups as the finest.
            sizes += [len(census.levels[other]) for other in census.ages if other in given][-1:]
            cells[name] = min(people, prod(sizes)) * len(census.levels[name])
            known.append(name)
    if cells and max(cells.values()) > MOST_CELLS:
        raise InputError(
            _(
                "Fitting “%(name)s” in every neighbourhood takes more than %(most)s cells. "
                "Merge some labels or neighbourhoods."
            ),
            name=max(cells, key=cells.__getitem__),
            most=MOST_CELLS,
        )
    return 0.1 + people * (15 + len(known)) * 1e-6 + areas * 1e-3 + sum(cells.values()) * 5e-6


def synthesise(
    census: Census, settings: PopulationSettings, seed: int, progress: Progress
) -> Population:
    return _Synthesis(census, settings, seed, progress).population()


class _Synthesis:
    def __init__(
        self, census: Census, settings: PopulationSettings, seed: int, progress: Progress
    ) -> None:
        self.census, self.settings, self.progress = census, settings, progress
        self.chance = np.random.default_rng(seed)
        self.notes = list(census.notes)
        self.order = order_of(census, Unit.PEOPLE)
        sizes = apportion(census.sizes, size_of(census, settings))
        self.known: dict[str, Ints] = {AREA: np.repeat(np.arange(len(sizes)), sizes)}
        self.years: Ints | None = None

    def tick(self) -> None:
        # Households take about as long as all the attributes.
        self.progress(len(self.known) - 1, 2 * len(self.order) + 1)

    def population(self) -> Population:
        census, known = self.census, self.known
        for name in self.order:
            known[name] = self._add(name, known, Unit.PEOPLE)
            if name in census.ages[-1:]:
                low, high = ages.bounds(known, {age: census.spans[age] for age in census.ages})
                self.years = ages.draw_years(low, high, self.chance)
        households = form_households(
            known, self.years, census, self.settings, self.chance, self.tick, self.notes
        )
        own = described(households, census)
        formed = list(own)
        of_heads = {name: codes[households.heads] for name, codes in known.items()}
        for name in order_of(census, Unit.HOUSEHOLDS, [*known, *own]):
            own[name] = self._add(name, of_heads | own, Unit.HOUSEHOLDS)
        attributes = self._attributes(known)
        if meanings := roles_in(census):
            attributes[POSITION] = _positions(attributes[POSITION], meanings, households.roles)
            formed.append(POSITION)
        people = People(
            attributes.pop(AREA), census.names, attributes, self.years, households.of_person
        )
        return Population(people, households, self._attributes(own), formed, self.notes)

    def _attributes(self, columns: Rows) -> dict[str, Attribute]:
        attributes = {}
        for name, codes in columns.items():
            levels = self.census.levels[name]
            extra = (NOT_COUNTED,) if codes.max() == len(levels) else ()
            attributes[name] = Attribute(levels + extra, codes)
        return attributes

    def _add(self, name: str, known: Rows, unit: Unit) -> Ints:
        tables = self.census.counting(unit, name)
        counted = self._counted(name, known, tables)
        codes = np.full(len(counted), len(self.census.levels[name]))
        favoured = None
        if name == POSITION and self.years is not None and (roles := roles_in(self.census)):
            favoured = roles.index(Role.CHILD), self.years[counted] < ADULT
        if counted.any():
            rows = {other: known[other][counted] for other in conditions_of(name, tables, known)}
            codes[counted] = hand_out(
                name, rows, tables, self.census, self.chance, self.tick, favoured
            )
        return codes

    def _counted(self, name: str, known: Rows, tables: Sequence[Counts]) -> NDArray[np.bool_]:
        """Who gets a level. A table of adults' work must not give jobs to babies."""
        census, counted = self.census, np.ones(len(known[AREA]), bool)
        local = [table for table in tables if table.is_local]
        if name in (GENDER, *census.ages) or any(map(census.is_whole, local)):
            return counted
        given = conditions_of(name, tables, known)[1:]
        for other in given:
            listed = [table.columns[other] for table in tables if other in table.columns]
            counted &= np.isin(known[other], np.concatenate(listed))
        values: dict[str, object] = {"name": name}
        template = _("Those whom the tables of “%(name)s” have no rows for are “not counted”.")
        if local and counted.all() and self.years is not None and not set(given) & set(census.ages):
            low, high = self.settings.counted_from, self.settings.counted_to
            counted = (low <= self.years) & (self.years <= high)
            values |= {"file": local[0].file, "low": low, "high": high}
            template = _(
                "“%(file)s” counts only some of the people. Its shares went to those aged "
                "%(low)s to %(high)s. You can change these ages in the settings."
            )
        if not counted.all():
            self.notes.append(Message(template, values))
        return counted


def _positions(handed_out: Attribute, meanings: Sequence[Role], roles: Ints) -> Attribute:
    """Whoever ended up in another role than the tables gave them gets that role's label."""
    levels = list(handed_out.levels)
    meanings = [*meanings, *[Role.OTHER] * (len(levels) - len(meanings))]
    if Role.LONE_PARENT not in meanings:
        levels, meanings = [*levels, "single parent"], [*meanings, Role.LONE_PARENT]
    first = np.array([meanings.index(role) if role in meanings else 0 for role in Role])
    is_kept = np.array(meanings)[handed_out.codes] == roles
    return Attribute(tuple(levels), np.where(is_kept, handed_out.codes, first[roles]))
