"""Reading a table with one paper in each row. Nothing here stores anything."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext

from elections.paper.columns import BLANKS, CROSSES, Columns, find_columns, heading_of, meanings
from elections.paper.entries import Entry, Written, judge
from elections.paper.layout import Layout, Sheet
from foundation.messages import InputError, Message, _
from foundation.tables import Row, read_table
from foundation.tables.table import is_total_label
from foundation.tables.text import check_size, excerpt

MAX_BYTES = 5_000_000
MAX_PAPERS = 10_000
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0{0,2}|st|nd|rd|th)?")
_PAPER_NUMBER = re.compile(r"[\w#./-]{0,20}\d")


class Doubt(NamedTuple):
    line: int
    paper: str
    why: str


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    breaches: list[Doubt] = field(default_factory=list)
    """Papers that break the limits. They are among the entries, as spoilt."""
    unreadable: list[Doubt] = field(default_factory=list)
    """Rows that must be mended before any is entered."""
    notes: list[Message] = field(default_factory=list)


def read_papers(layout: Layout, data: bytes, filename: str) -> Reading:
    check_size(len(data), MAX_BYTES)
    known = meanings(layout)
    table = read_table(data, filename, known=known, pad_short_rows=True)
    if len(table.rows) > MAX_PAPERS:
        raise InputError(
            _("The file has more than %(most)s papers. Split it into smaller files."),
            most=MAX_PAPERS,
        )
    columns = find_columns(table, known)
    reader = _RowReader(layout, columns)
    reading = Reading(notes=[*table.notes, *columns.notes])
    if table.blank_rows:
        template = _("Empty rows left out: %(rows)s. A blank paper needs its number in its row.")
        reading.notes.append(Message(template, {"rows": table.blank_rows}))
    for row in table.rows:
        label = reader.cell(row, "paper")
        if row.cells == table.header.cells or is_total_label(label):
            template = _("Line %(line)s holds headings or totals, and was left out.")
            reading.notes.append(Message(template, {"line": row.line}))
            continue
        try:
            entry, breaches = reader.read(row)
        except InputError as error:
            reading.unreadable.append(Doubt(row.line, excerpt(label), error.render(gettext)))
            continue
        reading.entries.append(entry)
        if breaches:
            reading.breaches.append(Doubt(row.line, excerpt(label), breaches))
    if not reading.entries and not reading.unreadable:
        raise InputError(_("The file has headings but no papers."))
    return reading


class _RowReader:
    def __init__(self, layout: Layout, columns: Columns) -> None:
        self.layout, self.columns = layout, columns
        self.lines = {line.number: line for line in layout.lines}
        self.homes = {n: layout.home_of(self.lines[n].contest.district) for n in columns.options}
        self.districts = set(self.homes.values()) - {""}
        self.first_seen: dict[tuple[str, str], int] = {}
        # A column that is not there may be a misspelt one, whose votes would be lost.
        for sheet in filter(None, map(layout.sheet, ["", *sorted(self.districts)])):
            self._require_columns(sheet)

    def cell(self, row: Row, role: str) -> str:
        return row.cells[self.columns.others[role]] if role in self.columns.others else ""

    def read(self, row: Row) -> tuple[Entry, str]:
        filled = {n: cell for n, at in self.columns.options.items() if (cell := row.cells[at])}
        marked = {n: cell for n, cell in filled.items() if cell.casefold() not in BLANKS}
        sheet = self._sheet(self.cell(row, "district"), {self.homes[n] for n in marked} - {""})
        if label := self.cell(row, "paper"):
            first = self.first_seen.setdefault((sheet.district, label), row.line)
            if first != row.line:
                raise InputError(_("Line %(first)s has the same paper number."), first=first)
        if _is_cross(self.cell(row, "spoilt"), gettext("Spoilt"), "spoilt", "spoiled"):
            return Entry(sheet.district, None), ""
        is_paper = _PAPER_NUMBER.fullmatch(label) if "paper" in self.columns.others else filled
        if not marked and not is_paper:
            raise InputError(
                _("This row has no marks. If it is a blank paper, number it. If not, remove it.")
            )
        return judge(sheet, self._written(marked))

    def _sheet(self, named: str, marked: set[str]) -> Sheet:
        """By the district that the row names, or marks, or that alone has columns."""
        if not self.layout.has_districts:
            named = ""
        if named and self.layout.sheet(named) is None:
            raise InputError(
                _("“%(district)s” has no paper of its own. Check the spelling, or leave it empty."),
                district=excerpt(named),
            )
        found = marked | ({self.layout.home_of(named)} if named else set())
        if len(found) > 1:
            raise InputError(
                _("This row mixes the districts %(names)s. One paper is for one district."),
                names=", ".join(sorted(found)),
            )
        if not found and len(self.districts) == 1 and "district" not in self.columns.others:
            found = self.districts
        sheet = self.layout.sheet(next(iter(found), ""))
        if sheet is None:
            raise InputError(_("Say which district this paper is for, in a “District” column."))
        if sheet.district and sheet.district not in self.districts:
            self._require_columns(sheet)
        return sheet

    def _require_columns(self, sheet: Sheet) -> None:
        for number, line in sheet.lines.items():
            if number not in self.columns.options and not line.option.withdrawn:
                raise InputError(
                    _("There is no column for “%(heading)s”. Use the template’s headings."),
                    heading=excerpt(heading_of(line)),
                )

    def _written(self, marked: dict[int, str]) -> Written:
        written = {}
        for number, cell in marked.items():
            line = self.lines[number]
            if not line.contest.takes_numbers:
                value = int(_is_cross(cell, heading_of(line)))
            elif match := _WHOLE_NUMBER.fullmatch(cell.casefold()):
                value = int(match[1])
            else:
                raise InputError(
                    _("“%(heading)s” needs a whole number, not “%(cell)s”."),
                    heading=excerpt(heading_of(line)),
                    cell=excerpt(cell),
                )
            if value:
                written[number] = value
        return written


def _is_cross(cell: str, heading: str, *also: str) -> bool:
    number = _WHOLE_NUMBER.fullmatch(cell)
    word = str(int(number[1])) if number else cell.casefold()
    if word in CROSSES or word in also:
        return True
    if word in BLANKS:
        return False
    raise InputError(
        _("“%(heading)s” needs an x or an empty cell, not “%(cell)s”."),
        heading=excerpt(heading),
        cell=excerpt(cell),
    )
