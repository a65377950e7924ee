"""What the tables say about families, and what is assumed where they are silent."""

from collections.abc import Callable

import numpy as np

from foundation.messages import Message, _
from lab.population.engine import ages
from lab.population.engine.census import AREA, CHILDREN, MOTHER_AGE, SIZE, Census, Counts, Unit
from lab.population.engine.families import OLDEST_MOTHER, YOUNGEST_PARENT, Customs
from lab.population.engine.fitting import shares
from lab.population.engine.labels import OLDEST, Kind
from lab.population.engine.people import Floats
from lab.population.engine.settings import PopulationSettings

ASSUMED_CHILDREN = (0, 0.45, 0.4, 0.15)
ASSUMED_LONE_PARENTS, ASSUMED_LONE_MOTHERS, ASSUMED_SINGLES = 0.25, 0.85, 0.35
ASSUMED_MOTHERS = (22, 38)


def customs_of(
    census: Census, settings: PopulationSettings, lone_mothers: float | None, notes: list[Message]
) -> Customs:
    children = _children(census, notes)
    return Customs(
        children,
        _lone_parents(census, len(children), notes),
        ASSUMED_LONE_MOTHERS if lone_mothers is None else lone_mothers,
        _mother_ages(census, notes),
        settings.partner_gap,
        settings.same_gender,
    )


def couples_rule(
    census: Census, scale: float, has_roles: bool, notes: list[Message]
) -> Callable[[int, int, int, int], float]:
    """Couples without children, given a neighbourhood, its families, free adults and partners."""
    published = np.full(len(census.sizes), np.nan)
    for table in census.counting(Unit.HOUSEHOLDS, AREA):
        if (childless := _of_kind(census, table, {Kind.COUPLE})).any():
            counts = np.bincount(table.columns[AREA], table.counts * childless, len(published))
            published = np.where(table.summed(AREA, len(published)) > 0, counts * scale, published)
    singles = _singles(census)
    if singles is None and not has_roles and np.isnan(published).any():
        notes.append(Message(_("No table says how many live alone. We assume 35%% of households.")))
    shares_alone = _singles_by_area(census, ASSUMED_SINGLES if singles is None else singles)

    def couples(area: int, families: int, adults: int, partners: int) -> float:
        if not np.isnan(published[area]):
            return float(published[area])
        alone = float(shares_alone[area])
        # The last solves adults − 2 · couples = alone · (families + adults − couples).
        return partners / 2 if has_roles else (adults - alone * (families + adults)) / (2 - alone)

    return couples


def _of_kind(census: Census, table: Counts, kinds: set[Kind]) -> Floats:
    """1 for the rows that count these kinds of household and no other."""
    found = np.zeros(len(table.counts))
    for name in table.columns.keys() & census.kinds.keys():
        fits = np.array([bool(own) and own <= kinds for own in census.kinds[name]])
        found[fits[table.columns[name]]] = 1
    return found


def _by_number(census: Census, table: Counts, name: str, rows: Floats | float = 1) -> Floats:
    """Counts by the lowest number of each label: “3+” counts as 3."""
    lowest = np.array([low for low, _high in census.spans[name]])
    return np.bincount(lowest[table.columns[name]], table.counts * rows, OLDEST + 1).astype(float)


def _children(census: Census, notes: list[Message]) -> Floats:
    for name, adults in ((CHILDREN, 0), (SIZE, 2)):
        for table in census.counting(Unit.HOUSEHOLDS, name):
            families = np.trim_zeros(_by_number(census, table, name)[adults + 1 :], "b")
            if len(families):
                return shares(np.concatenate([[0], families]))
    template = _("No table counts children in families. We assume 45%% have one, 40%% two.")
    notes.append(Message(template))
    return np.array(ASSUMED_CHILDREN)


def _lone_parents(census: Census, sizes: int, notes: list[Message]) -> Floats:
    tables = sorted(census.counting(Unit.HOUSEHOLDS), key=lambda t: CHILDREN not in t.columns)
    for table in tables:
        lone = _of_kind(census, table, {Kind.LONE_PARENT})
        if lone.any() and CHILDREN in table.columns:
            families = _by_number(census, table, CHILDREN)[:sizes]
            alone = _by_number(census, table, CHILDREN, lone)[:sizes]
            return np.asarray(alone / families.clip(1e-9))
        couples = _of_kind(census, table, {Kind.COUPLE_WITH_CHILDREN})
        if lone.any() and table.counts @ couples:
            return np.full(sizes, table.counts @ lone / (table.counts @ (lone + couples)))
    notes.append(Message(_("No table counts single parents. We assume 25%% of families.")))
    return np.full(sizes, ASSUMED_LONE_PARENTS)


def _mother_ages(census: Census, notes: list[Message]) -> Floats:
    years = [(age, age) for age in range(OLDEST + 1)]
    if tables := census.counting(Unit.BIRTHS):
        low, high = np.array(census.spans[MOTHER_AGE]).T.clip(YOUNGEST_PARENT, OLDEST_MOTHER)
        return shares(tables[0].summed(MOTHER_AGE, len(low)) @ ages.overlap(low, high, years))
    notes.append(Message(_("No table gives mothers' ages. We assume 22 to 38 at a birth.")))
    low, high = np.array([ASSUMED_MOTHERS]).T
    return np.asarray(ages.overlap(low, high, years)[0])


def _singles_by_area(census: Census, elsewhere: float) -> Floats:
    alone = np.full(len(census.sizes), elsewhere)
    for table in census.counting(Unit.HOUSEHOLDS, AREA):
        single = _of_kind(census, table, {Kind.SINGLE})
        if SIZE in table.columns:
            single = np.array([span == (1, 1) for span in census.spans[SIZE]])[table.columns[SIZE]]
        if single.any():
            totals = table.summed(AREA, len(alone))
            own = np.bincount(table.columns[AREA], table.counts * single, len(alone))
            np.divide(own, totals, out=alone, where=totals > 0)
    return alone


def _singles(census: Census) -> float | None:
    """Their share of households."""
    for table in census.counting(Unit.HOUSEHOLDS):
        if SIZE in table.columns:
            return float(shares(_by_number(census, table, SIZE))[1])
        if (single := _of_kind(census, table, {Kind.SINGLE})).any():
            return float(shares(table.counts) @ single)
    return None
