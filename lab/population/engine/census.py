"""Published tables, with their labels matched to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from foundation.messages import Message
from lab.population.engine.labels import Kind, Span
from lab.population.engine.people import Floats, Ints

AREA = "neighbourhood"
GENDER = "gender"
POSITION = "household_position"
HOUSEHOLD_TYPE, FAMILY_TYPE = "household_type", "family_type"
SIZE, CHILDREN = "household_size", "children"
MOTHER_AGE = "mother_age"
NOT_COUNTED = "not counted"
"""The label of those whom an attribute's tables leave out. It follows the attribute's levels."""

WHOLE = 0.9
"""A table with less than this share of its neighbourhoods' people counts only some of them."""


class Unit(StrEnum):
    PEOPLE = "people"
    HOUSEHOLDS = "households"
    BIRTHS = "births"


@dataclass(frozen=True, eq=False)
class Counts:
    file: str
    unit: Unit
    published: tuple[str, ...]
    """The columns of the file. `columns` also has the coarser ages of other tables."""
    columns: Mapping[str, Ints]
    """For each row, the position of its label among the census's levels."""
    counts: Floats

    @property
    def is_local(self) -> bool:
        """The others cover a wider region, so they give shares and not numbers."""
        return AREA in self.columns

    def summed(self, name: str, levels: int) -> Floats:
        return np.bincount(self.columns[name], self.counts, levels).astype(float)


@dataclass(frozen=True)
class Census:
    levels: Mapping[str, tuple[str, ...]]
    names: tuple[str, ...]
    sizes: Floats
    """The people in each neighbourhood."""
    tables: Sequence[Counts]
    ages: Sequence[str]
    """The attributes that are ages, the coarsest first."""
    spans: Mapping[str, Sequence[Span]]
    """What each level covers, for ages and other ranges."""
    kinds: Mapping[str, Sequence[frozenset[Kind]]]
    """What each level covers, for types of household."""
    notes: Sequence[Message]

    @property
    def places(self) -> dict[str, str]:
        """Each neighbourhood's name, by its label."""
        return dict(zip(self.levels[AREA], self.names, strict=True))

    def counting(self, unit: Unit, *columns: str) -> list[Counts]:
        return [t for t in self.tables if t.unit is unit and set(columns) <= t.columns.keys()]

    def is_whole(self, table: Counts) -> bool:
        """Whether a local table counts about everybody in the neighbourhoods that it has."""
        totals = table.summed(AREA, len(self.sizes))
        if table.unit is not Unit.PEOPLE:
            return True
        return bool(totals.sum() >= WHOLE * self.sizes[totals > 0].sum())
