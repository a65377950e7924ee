"""One file as lists of labels and counts. Its columns tell what kind of table it is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from foundation.messages import InputError, Message, _
from foundation.tables.numbers import read_numbers
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt, first_few
from lab.engine.model import Files
from lab.engine.tables import Columns, FileError, is_table, table_name
from lab.population.engine import census, headings
from lab.population.engine.census import AREA, Unit
from lab.population.engine.headings import CODE, COUNT, HOUSEHOLDS, NAME, PEOPLE, SPELLINGS, Cell
from lab.population.engine.labels import OLDEST

MOST_COLUMNS, MOST_COUNTS = 8, 500_000
# These are labels too, so they must not help to find the row of headings.
_ALSO_COUNTS = ("n", "value")
_OF_HOUSEHOLDS = {census.HOUSEHOLD_TYPE, census.FAMILY_TYPE, census.SIZE, census.CHILDREN}
_ASIDES = {"", "note", "notes", "comment", "comments", "remarks", "source", "share", "percent"}
_NUMBERED = {"age", "age in years", "age band", "age group"}
_SERIALS = {"id", "row", "index", "unnamed 0"}
_DATES = {"year", "date", "period", "time"}
_PROSE = {"readme", "read me", "notes", "sources", "licence", "license"}
_FIGURE = re.compile(r"\d[\d\s.,']*")
_WITHHELD = re.compile(r"[-–—.…:*/]*|[cx]|\[[a-z]\]|n/?a|<\s?\d\d?|suppressed", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Listed:
    table: Columns
    file: str
    """With its topic, if the file has several."""
    unit: Unit
    rows: list[int]
    """The table's row, for each count."""
    labels: dict[str, list[str]]
    """By attribute, for each count."""
    counts: list[float | None]
    """None where the publisher withheld it."""
    names: list[str] | None
    """Of each count's neighbourhood."""
    guessed: str | None = None
    """An attribute that only the file's name names."""
    is_spare: bool = False
    """A wide table's column of totals. A list of neighbourhoods takes their place."""

    @property
    def total(self) -> float:
        return sum(filter(None, self.counts))

    def refusal(self, place: int | None, template: str, /, **values: object) -> FileError:
        return self.table.refusal(None if place is None else self.rows[place], template, **values)


def read_files(files: Files, notes: list[Message]) -> Iterator[Listed]:
    for file in sorted(files):
        if is_table(file) and table_name(file) not in _PROSE:
            yield from _File(Columns(files, file, SPELLINGS), notes).lists()


class _File:
    def __init__(self, table: Columns, notes: list[Message]) -> None:
        self.table, self.notes = table, notes
        present = [name for name in (*SPELLINGS, *table.others) if table.has(name)]
        self.area, self.name = _place_columns(table)
        totals = [name for name in present if name in (COUNT, *PEOPLE, *HOUSEHOLDS)]
        totals += [
            name
            for name in table.others
            if name in present
            and (heading_key(name) in _ALSO_COUNTS or headings.is_total_heading(name))
        ]
        self.counted = totals[0] if totals else None
        self.rows = _above_footnotes(table, present)
        self.columns = [
            name
            for name in present
            if name not in (*totals, self.area, self.name) and not self._is_aside(name)
        ]
        self._drop_totals()
        self.figures = [name for name in self.columns if self._holds_figures(name)]
        self._drop_descriptions()

    def lists(self) -> list[Listed]:
        if not self.counted and len(self.figures) < 2:
            if self.figures or set(self.columns) & SPELLINGS.keys():
                self.table.cells(COUNT)  # It is meant as a table of counts, so say what it lacks.
            self._note(_("“%(file)s” was left out: it has no column “count”."))
            return []
        if wide := self._wide():
            return wide
        assert self.counted
        is_list = self.area and 1 < len(self.rows) == len(set(self._cells(self.area)))
        if is_list and self.columns and not set(self.columns) & SPELLINGS.keys():
            # What a list of neighbourhoods says of each, such as its place on the map.
            self._left_out(self.columns)
            return [self._listed([], {self.counted: {}})]
        for name in self.figures:
            values = set(filter(_FIGURE.fullmatch, self._cells(name)))
            if len(values) > 1 and any(not v.isdecimal() or int(v[:9]) > OLDEST for v in values):
                raise self._unclear([name, self.counted])
        return [self._listed(self.columns, {self.counted: {}})]

    def _wide(self) -> list[Listed]:
        """Where each label has a column of counts: a list for each topic."""
        spread = [name for name in self.figures if heading_key(name) not in _NUMBERED]
        given = [name for name in self.columns if name not in spread]
        cells = headings.cells_of(spread, self.table.file)
        topics: dict[tuple[str, ...], dict[str, Cell]] = defaultdict(dict)
        for heading, cell in cells.items():
            topics[tuple(cell)][heading] = cell
        named = {key: topic for key, topic in topics.items() if key and len(topic) > 1}
        if not named:
            if len(spread) > 1 and self._add_up(spread):
                topic = headings.topic_of(self.table.file, [*map(headings.attribute, given)])
                template = _("The columns of “%(file)s” were read as the labels of “%(name)s”.")
                self._note(template, name=excerpt(topic))
                listed = self._listed(given, {name: {topic: name} for name in spread})
                return [replace(listed, guessed=topic), *self._sizes(given, [listed])]
            if not self.counted:
                raise self._unclear(spread or self.figures)
            return []
        if unused := [name for name in spread if not any(name in t for t in named.values())]:
            self._left_out(unused)
        lists = [self._listed(given, topic) for topic in named.values()]
        if len(lists) > 1:
            lists = [
                replace(
                    listed,
                    file=f"{listed.file} ({', '.join(key)})",
                    # The column of totals does not say what every topic counts.
                    unit=listed.unit if self._add_up([*named[key]]) else _unit(listed.labels, ""),
                )
                for key, listed in zip(named, lists, strict=True)
            ]
        return lists + self._sizes(given, lists)

    def _sizes(self, given: Sequence[str], lists: Sequence[Listed]) -> list[Listed]:
        if given or not (self.counted and self.area) or all(t.unit != Unit.PEOPLE for t in lists):
            return []
        return [replace(self._listed([], {self.counted: {}}), is_spare=True)]

    def _add_up(self, names: Sequence[str]) -> bool:
        """Whether they are the parts of the table's column of totals."""
        if not self.counted or self.counted == COUNT:
            return False
        try:
            parts = sum(sum(filter(None, self._counts(name, past_slips=True))) for name in names)
        except InputError:  # Such as a latitude, beside a list of neighbourhoods.
            return False
        total = sum(filter(None, self._counts(self.counted)))
        return abs(parts - total) < total / 10

    def _listed(self, given: Sequence[str], counted: Mapping[str, Cell]) -> Listed:
        table, repeats = self.table, len(counted)
        if repeats * len(self.rows) > MOST_COUNTS:
            raise table.refusal(None, _("A table can hold %(most)s counts."), most=MOST_COUNTS)
        columns = [(AREA, self._words(self.area) * repeats)] if self.area else []
        columns += [(headings.attribute(name), self._words(name) * repeats) for name in given]
        columns += [
            (name, [cell[name] for cell in counted.values() for _row in self.rows])
            for name in next(iter(counted.values()))
        ]
        labels = dict(columns)
        if len(labels) < len(columns):
            raise table.refusal(None, _("Two columns have the same heading. Tell them apart."))
        if not labels:
            raise table.refusal(None, _("The table has counts, but no column to say of what."))
        if len(labels) > MOST_COLUMNS:
            template = _("A table can have %(most)s columns beside its counts, at most.")
            raise table.refusal(None, template, most=MOST_COLUMNS)
        counts = [count for name in counted for count in self._counts(name)]
        if not any(counts):
            raise table.refusal(None, _("Every count is 0 or missing."))
        names = self._words(self.name, may_be_empty=True) * repeats if self.name else None
        unit = _unit(labels, self.counted or "")
        return Listed(table, table.file, unit, self.rows * repeats, labels, counts, names)

    def _drop_totals(self) -> None:
        before = len(self.rows)
        for name in filter(None, [self.area, self.name, *self.columns]):
            cells = self.table.cells(name)
            totals = set(filter(headings.is_total, set(self._cells(name))))
            if rest := [row for row in self.rows if cells[row] not in totals]:
                self.rows = rest
            elif name in self.columns:
                self.columns.remove(name)  # Every row is of “all persons”.
        if len(self.rows) < before:
            template = _("Rows of totals were left out of “%(file)s”: %(rows)s.")
            self._note(template, rows=before - len(self.rows))

    def _drop_descriptions(self) -> None:
        """Words about a whole neighbourhood, such as its district, do not divide its people."""
        areas = self._cells(self.area) if self.area else []
        described = [
            name
            for name in self.columns
            if areas
            and name not in (*SPELLINGS, *self.figures)
            and not headings.is_age(headings.attribute(name))
            and 1 < len(set(areas)) == len(set(zip(areas, self._cells(name), strict=True)))
        ]
        if described and (self.counted or len(self.figures) > 1):
            self.columns = [name for name in self.columns if name not in described]
            self._left_out(described)

    def _cells(self, name: str) -> list[str]:
        cells = self.table.cells(name)
        return [cells[row] for row in self.rows]

    def _words(self, name: str, *, may_be_empty: bool = False) -> list[str]:
        words = self.table.words(name, may_be_empty=True)
        for row in self.rows:
            if not words[row] and not may_be_empty:
                raise self.table.missing(row, name)
        return [words[row] for row in self.rows]

    def _counts(self, name: str, *, past_slips: bool = False) -> list[float | None]:
        cells = zip(self.rows, self._cells(name), strict=True)
        shown = {row: cell for row, cell in cells if not _WITHHELD.fullmatch(cell)}
        if past_slips:
            shown = {row: cell for row, cell in shown.items() if _FIGURE.fullmatch(cell)}
        # In a column with no other fraction, “1,234” is a whole number of people.
        whole = all(re.fullmatch(r"\d+|[1-9]\d{0,2}([.,]\d{3})+", cell) for cell in shown.values())
        try:
            numbers = read_numbers([*shown.items()], name, 0, 10**10, whole=whole)
        except InputError as error:
            cause = error.cause
            raise self.table.refusal(error.line, cause.template, **cause.values) from None
        read = dict(zip(shown, numbers, strict=True))
        return [read.get(row) for row in self.rows]

    def _is_aside(self, name: str) -> bool:
        key = heading_key(name)
        if key in _DATES:  # Unless it is, say, the year at school.
            cells = set(self._cells(name))
            return len(cells) == 1 or any(sum(map(str.isdigit, cell)) >= 4 for cell in cells)
        if key in _SERIALS:
            return len(set(self._cells(name))) == len(self.rows)
        return key in _ASIDES or name == CODE

    def _holds_figures(self, name: str) -> bool:
        cells = [cell for cell in self._cells(name)[:200] if not _WITHHELD.fullmatch(cell)]
        # Under a heading of a wide table, one slip must not turn counts into labels.
        figures = sum(bool(_FIGURE.fullmatch(cell.removesuffix("%"))) for cell in cells)
        return figures > 0 and 2 * figures >= len(cells)

    def _note(self, template: str, **values: object) -> None:
        self.notes.append(Message(template, {"file": excerpt(self.table.file), **values}))

    def _left_out(self, columns: Sequence[str]) -> None:
        template = _("In “%(file)s”, these columns were left out: %(columns)s.")
        self._note(template, columns=_some(columns))

    def _unclear(self, figures: Sequence[str]) -> FileError:
        template = _(
            "This table spreads its figures over several columns (%(columns)s), and we cannot "
            "tell what each counts. Start each such heading with its topic, like “Tenure: owned” "
            "or “Age: 0-14”, and head the column of places “neighbourhood”. "
            "If it is not one of your tables, remove the file."
        )
        return self.table.refusal(None, template, columns=_some(figures))


def _unit(labels: Mapping[str, object], counted: str) -> Unit:
    if census.MOTHER_AGE in labels:
        return Unit.BIRTHS
    said = set(heading_key(counted).split())
    is_of_homes = said & set(HOUSEHOLDS) or _OF_HOUSEHOLDS & labels.keys()
    return Unit.HOUSEHOLDS if is_of_homes and not said & set(PEOPLE) else Unit.PEOPLE


def _place_columns(table: Columns) -> tuple[str | None, str | None]:
    """The column that tells neighbourhoods apart, and the one with their names."""
    present = [name for name in (CODE, AREA, NAME) if table.has(name)]
    if present[:2] == [CODE, AREA] and len({*table.cells(CODE)}) < len({*table.cells(AREA)}) - 1:
        present.remove(CODE)  # It is that of a wider district.
    area, name, *_rest = *present, None, None
    return area, name


def _above_footnotes(table: Columns, present: Sequence[str]) -> list[int]:
    """A note under a table is a sentence alone in its row."""
    columns, end = [table.cells(name) for name in present], len(table)
    while end > 1 and len(columns) > 1:
        filled = [cells[end - 1] for cells in columns if cells[end - 1]]
        if len(filled) > 1 or (filled and len(filled[0].split()) < 3 and ":" not in filled[0]):
            break
        end -= 1
    return list(range(end))


def _some(names: Sequence[str]) -> str:
    return first_few(map(excerpt, names), 3)
