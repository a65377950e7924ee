"""What a table's headings mean, also where each column holds the counts of one label."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePath

from foundation.tables.table import heading_key, is_total_label
from lab.engine.tables import Spellings
from lab.population.engine import census
from lab.population.engine.census import AREA
from lab.population.engine.labels import is_female, span_of

COUNT, CODE, NAME = "count", "area code", "name"
AGE = "age"
PEOPLE = ("people", "persons", "population", "residents", "inhabitants", "number of people")
HOUSEHOLDS = ("households", "families", "number of households")
_AREAS = (AREA, "neighborhood", "area", "district", "zone", "ward", "tract", "geography")
SPELLINGS: Spellings = {
    COUNT: ("counts", "number", "frequency", "observation", "aantal", "births"),
    AREA: [f"{area}{end}" for area in _AREAS for end in ("", "s")],
    CODE: [f"{area} {end}" for area in _AREAS for end in ("code", "id")],
    NAME: [f"{area} name" for area in _AREAS],
    census.GENDER: ("sex",),
    census.POSITION: ("position in household", "household role"),
    census.HOUSEHOLD_TYPE: ("type of household", "household composition"),
    census.FAMILY_TYPE: ("type of family",),
    census.SIZE: ("size", "size of household"),
    census.CHILDREN: ("number of children",),
    census.MOTHER_AGE: ("age of mother", "mother s age", "mothers age"),
    **dict.fromkeys((*PEOPLE, *HOUSEHOLDS), ()),
}
_NAMES = {heading_key(h): name for name, more in SPELLINGS.items() for h in (name, *more)}
_ALL = re.compile(
    r"total .*|both sexes|persons|all( (usual )?"
    r"(people|persons|residents|ages|sexes|genders|households|families|categories)\b.*)?"
)
_NOT_TOPICS = {*_AREAS, *PEOPLE, "by", "and", "of", "per", "table", "city", "region"}
_LAST_AGE = 60
"""Ranges from 0 to at least this are taken for ages, even without the word."""

type Cell = dict[str, str]
"""The label that a column counts, for each attribute that its heading gives."""


def attribute(heading: str) -> str:
    key = heading_key(heading)
    return _NAMES.get(key, key).replace(" ", "_")


def is_age(name: str) -> bool:
    return not {"age", "ages"}.isdisjoint(name.split("_"))


def is_total(label: str) -> bool:
    return is_total_label(label) or bool(_ALL.fullmatch(heading_key(label)))


def is_total_heading(heading: str) -> bool:
    return is_total(_parts(heading)[-1])


def cells_of(headings: Sequence[str], file: str) -> dict[str, Cell]:
    """For those that say what they count: “Tenure: owned”, “Women”, “Aged 65+”, “Men 0-14”."""
    parts = {heading: _parts(heading) for heading in headings}
    # “Tenure: rented” is a subtotal beside “Tenure: rented: private”.
    parents = {tuple(own[:n]) for own in parts.values() for n in range(2, len(own))}
    cells = {heading: _cell(own) for heading, own in parts.items()}
    ranges = [h for h, cell in cells.items() if list(cell) == [AGE] and len(parts[h]) == 1]
    starts = [span[0] for heading in ranges if (span := span_of(cells[heading][AGE]))]
    words = set(heading_key(" ".join([PurePath(file).stem, *ranges])).split())
    are_ages = words & {"age", "ages", "aged"} or (0 in starts and max(starts) >= _LAST_AGE)
    return {
        heading: {} if tuple(parts[heading]) in parents else cell
        for heading, cell in cells.items()
        if cell and (are_ages or heading not in ranges)
    }


def topic_of(file: str, others: Collection[str]) -> str:
    """“Tenure by ward 2021.csv” is about tenure. `others` are the attributes of its rows."""
    words = heading_key(PurePath(file).stem).split()
    own = [w for w in words if w.isalpha() and w not in _NOT_TOPICS and attribute(w) not in others]
    return attribute(" ".join(own or words))


def _parts(heading: str) -> list[str]:
    # Some offices end each heading with “; measures: Value”.
    return [part.strip() for part in heading.split(";")[0].split(":")]


def _cell(parts: list[str]) -> Cell:
    whole = " ".join(parts)
    first, _space, rest = whole.partition(" ")
    if is_female(first) is not None and (not rest or span_of(rest)):
        return {census.GENDER: first.strip(",")} | ({AGE: rest} if rest else {})
    if len(parts) > 1 and all(parts) and attribute(parts[0]) not in ("", AREA):
        return {attribute(parts[0]): ": ".join(parts[1:])}
    return {AGE: whole} if span_of(whole) else {}
