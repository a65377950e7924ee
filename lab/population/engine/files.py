"""One file as labels and counts. Its columns tell what kind of table it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from foundation.messages import Message, _
from foundation.tables.table import heading_key, is_total_label
from foundation.tables.text import excerpt
from lab.engine.model import Files
from lab.engine.tables import Columns, Spellings, is_table, table_name
from lab.population.engine import census
from lab.population.engine.census import AREA, Unit
from lab.population.engine.labels import OLDEST

MOST_COLUMNS = 8
_COUNT, _NAME = "count", "name"
_PEOPLE = ("people", "persons", "population", "residents", "inhabitants", "number of people")
_HOUSEHOLDS = ("households", "families", "number of households")
_AREAS = (AREA, "neighborhood", "area", "district", "zone", "ward", "tract")
SPELLINGS: Spellings = {
    _COUNT: ("counts", "number", "frequency", "aantal", "births"),
    AREA: [f"{area}{end}" for area in _AREAS for end in ("", "s", " code", " id")],
    _NAME: [f"{area} name" for area in _AREAS],
    census.GENDER: ("sex",),
    census.POSITION: ("position in household", "household role"),
    census.HOUSEHOLD_TYPE: ("type of household", "household composition"),
    census.FAMILY_TYPE: ("type of family",),
    census.SIZE: ("size", "size of household"),
    census.CHILDREN: ("number of children",),
    census.MOTHER_AGE: ("age of mother", "mother s age", "mothers age"),
    **dict.fromkeys((*_PEOPLE, *_HOUSEHOLDS), ()),
}
# These are labels too, so they must not help to find the row of headings.
_ALSO_COUNTS = ("total", "n", "value")
_OF_HOUSEHOLDS = {census.HOUSEHOLD_TYPE, census.FAMILY_TYPE, census.SIZE, census.CHILDREN}
_ASIDES = {"", "note", "notes", "comment", "comments", "remarks", "source", "share", "percent"}
_PROSE = {"readme", "read me", "notes", "sources", "licence", "license"}
_FIGURE = re.compile(r"\d[\d\s.,']*")


@dataclass(frozen=True)
class Listed:
    table: Columns
    unit: Unit
    labels: dict[str, list[str]]
    """By column, for each row."""
    counts: list[float]
    names: list[str] | None
    """Of each row's neighbourhood."""

    @property
    def file(self) -> str:
        return self.table.file


def read_files(files: Files, notes: list[Message]) -> Iterator[Listed]:
    for file in sorted(files):
        if not is_table(file) or table_name(file) in _PROSE:
            continue
        if listed := _read(Columns(files, file, SPELLINGS), notes):
            yield listed
        else:
            template = _("“%(file)s” was left out: it has no column “count”.")
            notes.append(Message(template, {"file": excerpt(file)}))


def _read(table: Columns, notes: list[Message]) -> Listed | None:
    present = [name for name in (*SPELLINGS, *table.others) if table.has(name)]
    candidates = [name for name in present if name in (_COUNT, *_PEOPLE, *_HOUSEHOLDS)]
    candidates += [name for name in present if heading_key(name) in _ALSO_COUNTS]
    counted = candidates[0] if candidates else None
    columns = [n for n in present if n != counted and heading_key(n) not in _ASIDES]
    if counted is None:
        figures = [name for name in columns if name != AREA and _holds_figures(table, name)]
        if len(figures) > 1:
            raise _wide(table, figures)
        if figures or (set(columns) & SPELLINGS.keys()) - {AREA, _NAME}:
            table.cells(_COUNT)  # It is meant as a table of counts, so say what it lacks.
        return None
    if AREA in columns and _NAME in columns:
        columns.remove(_NAME)
    _drop_totals(table, columns, notes)
    counts = table.numbers(counted, 0, 10**10)
    if not any(counts):
        raise table.refusal(None, _("Every count is 0."))
    columns = _attributes(table, columns, counts, notes)
    labels = {heading_key(name).replace(" ", "_"): table.words(name) for name in columns}
    if len(labels) < len(columns):
        raise table.refusal(None, _("Two columns have the same heading. Tell them apart."))
    unit = Unit.PEOPLE
    if census.MOTHER_AGE in labels:
        unit = Unit.BIRTHS
    elif counted in _HOUSEHOLDS or (counted not in _PEOPLE and _OF_HOUSEHOLDS & labels.keys()):
        unit = Unit.HOUSEHOLDS
    named = AREA in labels and table.has(_NAME)
    names = table.words(_NAME, may_be_empty=True) if named else None
    return Listed(table, unit, labels, counts, names)


def _drop_totals(table: Columns, columns: list[str], notes: list[Message]) -> None:
    rows = len(table)
    for name in columns:
        if any(map(is_total_label, set(table.cells(name)))):
            table.drop_totals(name)
    if len(table) < rows:
        template = _("Rows of totals were left out of “%(file)s”: %(rows)s.")
        notes.append(Message(template, {"file": excerpt(table.file), "rows": rows - len(table)}))


def _attributes(
    table: Columns, columns: list[str], counts: list[float], notes: list[Message]
) -> list[str]:
    """Without what a list of neighbourhoods says of each, such as its place on the map."""
    others = [name for name in columns if name != AREA]
    figures = [name for name in others if _holds_figures(table, name)]
    is_list = AREA in columns and 1 < len(table) == len(set(table.words(AREA)))
    if is_list and others and not set(others) & (SPELLINGS.keys() - set(_HOUSEHOLDS)):
        if len(figures) > 1 and abs(_sum(table, figures) - sum(counts)) < sum(counts) / 10:
            raise _wide(table, figures)
        template = _("In “%(file)s”, these columns were left out: %(columns)s.")
        notes.append(Message(template, {"file": excerpt(table.file), "columns": _some(others)}))
        return [AREA]
    for name in figures:
        values = set(table.cells(name))
        if len(values) > 1 and any(not v.isdecimal() or int(v[:9]) > OLDEST for v in values):
            raise _wide(table, [name, _COUNT])
    if not columns:
        raise table.refusal(None, _("The table has counts, but no column to say of what."))
    if len(columns) > MOST_COLUMNS:
        template = _("A table can have %(most)s columns beside its counts, at most.")
        raise table.refusal(None, template, most=MOST_COLUMNS)
    return columns


def _holds_figures(table: Columns, name: str) -> bool:
    cells = [cell for cell in table.cells(name)[:200] if cell.strip(".")]
    return bool(cells) and all(map(_FIGURE.fullmatch, cells))


def _sum(table: Columns, names: list[str]) -> int:
    cells = (cell for name in names for cell in table.cells(name))
    return sum(int(re.sub(r"\D", "", cell)[:12] or 0) for cell in cells)


def _some(names: list[str]) -> str:
    return ", ".join(map(excerpt, names[:3])) + (", …" if len(names) > 3 else "")


def _wide(table: Columns, figures: list[str]) -> Exception:
    return table.refusal(
        None,
        _(
            "This table spreads its figures over several columns (%(columns)s), so we cannot "
            "tell what each counts. Make a table for each topic, with a column for each "
            "attribute and one column “count”, like this: neighbourhood, gender, count. "
            "If it is not one of your tables, remove the file."
        ),
        columns=_some(figures),
    )
