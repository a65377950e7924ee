"""From a table to people, each with whatever is wrong with their row."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from elections.engine.rolls.columns import KNOWN, find_columns
from elections.engine.rolls.dates import read_dates
from foundation.messages import InputError, Message, _
from foundation.tables import Row, Table, read_table
from foundation.tables.table import Number, is_total_label
from foundation.tables.text import excerpt

MAX_PEOPLE = 1_500_000
MAX_CELL = 300

_NOTHING = {"-", "–", "—", "n/a", "#n/a", "NULL", "NaN", "nan", "None", "?"}
_EMAIL = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)+")
_NAMED_EMAIL = re.compile(r"([^<>]*)<([^<>]*)>")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Person:
    line: int
    name: str
    email: str
    number: str
    born: date | None
    district: str
    address: str
    faults: tuple[Message, ...]


@dataclass(frozen=True)
class Roll:
    table: Table
    columns: Mapping[str, int]
    dates: Mapping[str, date]

    def __len__(self) -> int:
        return len(self.table.rows)

    def __iter__(self) -> Iterator[Person]:
        return map(self._person, self.table.rows)

    def _person(self, row: Row) -> Person:
        cells = {part: tidy(row.cells[at]) for part, at in self.columns.items()}
        faults = []
        if any(len(row.cells[at]) > MAX_CELL for at in self.columns.values()):
            faults.append(Message(_("A cell has more than %(most)s letters."), {"most": MAX_CELL}))
        shown_name, email = _split_email(cells.get("email", ""))
        if email and not _EMAIL.fullmatch(email):
            faults.append(
                Message(_("“%(text)s” is not an email address."), {"text": excerpt(email)})
            )
        number = cells.get("number", "")
        if number and _has_lost_digits(row.cells[self.columns["number"]]):
            text = _("A spreadsheet has rounded the identity number. Save that column as text.")
            faults.append(Message(text))
        born = None
        if cells.get("born") and not (born := self.dates.get(row.cells[self.columns["born"]])):
            text = _("“%(text)s” is not a date on which anyone was born.")
            faults.append(Message(text, {"text": excerpt(cells["born"])}))
        name = " ".join((_name(cells) or shown_name).split())
        if row.cells == self.table.header.cells or (is_total_label(name) and not (email or born)):
            faults = [Message(_("This looks like a heading or a total, and not a person."))]
        number = re.sub(r"^(\d+)\.0$", r"\1", number)
        district = " ".join(cells.get("district", "").split())
        return Person(row.line, name, email, number, born, district, _address(cells), tuple(faults))


def read_roll(
    data: bytes, filename: str, today: date, *, date_order: str = "", needs_numbers: bool = False
) -> Roll:
    table = read_table(data, filename, known=KNOWN, pad_short_rows=True)
    columns = find_columns(table.header, needs_numbers)
    if not table.rows:
        raise InputError(_("The file has headings, but no people."))
    if len(table.rows) > MAX_PEOPLE:
        raise InputError(_("A file can list at most %(most)s people."), most=MAX_PEOPLE)
    lines: dict[str, int] = {}
    if "born" in columns:
        for row in table.rows:
            lines.setdefault(row.cells[columns["born"]], row.line)
    return Roll(table, columns, read_dates(lines, today, date_order))


def tidy(cell: str) -> str:
    if cell in _NOTHING:
        return ""
    cell = unicodedata.normalize("NFC", cell[:MAX_CELL])
    return re.sub(r"[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\u202a-\u202e\ufeff]", "", cell).strip()


def _split_email(text: str) -> tuple[str, str]:
    named = _NAMED_EMAIL.fullmatch(text)
    name, address = named.groups() if named else ("", text)
    return name.strip(' "'), address.lower().strip(" ;,").removeprefix("mailto:")


def _has_lost_digits(cell: str) -> bool:
    return bool(_ROUNDED.fullmatch(cell)) or (isinstance(cell, Number) and len(cell) > 15)


def _name(cells: Mapping[str, str]) -> str:
    """“Name” is the whole name, or whichever half has no column of its own."""
    first, middle, name, last = (cells.get(p, "") for p in ("first", "middle", "name", "last"))
    if cells.get("full"):
        return cells["full"]
    if first and last:
        return f"{first} {middle} {last}"
    if " " in name and set((first + last).split()) <= set(name.replace(",", " ").split()):
        return name
    return f"{first or name} {middle} {last or (name if first else '')}".strip()


def _address(cells: Mapping[str, str]) -> str:
    part = {name: text for name, text in cells.items() if text}.get
    house = "/".join(filter(None, [part("house"), part("flat")]))
    text = (
        f"{part('street', '')} {house}\n{part('second_line', '')}\n{part('third_line', '')}\n"
        f"{part('postcode', '')} {part('town', '')}\n{part('country', '')}"
    )
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
