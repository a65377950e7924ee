"""Writing a table a row at a time. Text stays text in a spreadsheet, and numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from itertools import chain, count, islice
from typing import IO, Any

from foundation.messages import InputError, _

type Cell = str | int | float | Decimal | bool | None

XLSX_ROWS = 1_048_576
XLSX_CHARACTERS = 32_767
XLSX_DIGITS = 15

# In place of the time of writing, so that the same rows give the same bytes.
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)

# Spreadsheets skip leading spaces, and some take the full-width signs for the plain ones.
_LIKE_A_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def write_csv(
    file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]], *, mark: bool = True
) -> int:
    """Write UTF-8, and return the number of rows under the header.

    Excel needs the byte order `mark`, which many scripts take for part of the first column's name.
    Text that starts like a formula gets an apostrophe in front.
    """
    text = io.TextIOWrapper(file, "utf-8-sig" if mark else "utf-8", newline="")
    # Text is quoted, so that a semicolon in it starts no new cell where that is the separator.
    writer = csv.writer(text, quoting=csv.QUOTE_STRINGS)
    writer.writerow(map(_for_csv, header))
    written = 0
    for row in rows:
        writer.writerow(map(_for_csv, row))
        written += 1
    text.detach()
    return written


def _for_csv(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return "'" + cell if _LIKE_A_FORMULA.match(cell) else cell
    return int(cell) if isinstance(cell, bool) else cell


def write_xlsx(
    file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]], sheet: str = "Table"
) -> int:
    """Return the number of rows. Those that a sheet has no room for go on to the next one."""
    import xlsxwriter

    remaining, written = iter(rows), 0
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"created": _NO_DATE})
        bold = book.add_format({"bold": True})
        page_rows: Iterable[Sequence[Cell]] = remaining
        for number in count(1):
            page = book.add_worksheet(sheet if number == 1 else f"{sheet} {number}")
            page.freeze_panes(1, 0)
            page.set_column(0, len(header) - 1, 18)
            for column, name in enumerate(header):
                _write_text(page, 0, column, name, bold)
            for line, row in enumerate(islice(page_rows, XLSX_ROWS - 1), 1):
                for column, cell in enumerate(row):
                    _write_cell(page, line, column, cell)
                written += 1
            if (following := next(remaining, None)) is None:
                break
            page_rows = chain([following], remaining)
    return written


def _write_cell(page: Any, line: int, column: int, cell: Cell) -> None:
    if isinstance(cell, str):
        _write_text(page, line, column, cell)
    elif isinstance(cell, Decimal) and len(cell.as_tuple().digits) > XLSX_DIGITS:
        _write_text(page, line, column, format(cell, "f"))  # As a number it would lose digits.
    elif cell is not None:
        page.write_number(line, column, float(cell))


def _write_text(page: Any, line: int, column: int, text: str, *style: Any) -> None:
    if len(text) > XLSX_CHARACTERS:
        raise InputError(
            _("A cell of an Excel file holds %(most)s characters, and row %(row)s needs more."),
            most=XLSX_CHARACTERS,
            row=line + 1,
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and copy it into the file unescaped.
        page.write_rich_string(line, column, text[0], text[1], text[2:], *style)
    elif text:
        page.write_string(line, column, text, *style)
