"""From a file to a table: which sheet, where the headings are, and whether rows fit them."""

from collections.abc import Collection
from itertools import dropwhile
from pathlib import PurePath

from foundation.messages import InputError, Message, _
from foundation.tables.delimited import check_cells, read_delimited
from foundation.tables.table import Row, Table, find_header, known_headings
from foundation.tables.text import check_size, excerpt

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


def read_table(
    data: bytes, filename: str, *, known: Collection[str] = (), pad_short_rows: bool = False
) -> Table:
    """Read a table with one row of headings.

    `known` holds headings to expect, as `plain_words`; they help to find the sheet, the separator
    and the heading row. A row with too few cells is refused unless `pad_short_rows` is set.
    """
    check_size(len(data))
    suffix = PurePath(filename).suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise InputError(_("We cannot read this kind of file. Save the table as CSV or XLSX."))
    if suffix == ".xlsx":
        from foundation.tables.workbook import read_sheets

        sheets = read_sheets(data)
    else:
        sheets = {"": read_delimited(data, known)}
    trimmed = {name: list(dropwhile(_is_blank, rows)) for name, rows in sheets.items()}
    sheets = {name: rows for name, rows in trimmed.items() if rows}
    if not sheets:
        raise InputError(_("The file is empty."))

    notes = []
    name = _choose_sheet(sheets, known)
    if len(sheets) > 1:
        notes.append(Message(_("Only the sheet “%(name)s” was read."), {"name": excerpt(name)}))
    rows = sheets[name]
    first = find_header(rows, known)
    header, body = rows[first], rows[first + 1 :]
    if first:
        template = _("The headings are on line %(line)s. What is above them was left out.")
        notes.append(Message(template, {"line": header.line}))
    while body and _is_blank(body[-1]):
        body.pop()
    filled = [row for row in body if not _is_blank(row)]
    _fit(header, filled, pad_short_rows)
    return Table(header, filled, len(body) - len(filled), tuple(notes))


def _is_blank(row: Row) -> bool:
    return not any(row.cells)


def _choose_sheet(sheets: dict[str, list[Row]], known: Collection[str]) -> str:
    """The sheet with most of the known headings or, without any, the fullest."""
    if len(sheets) == 1:
        return next(iter(sheets))
    found = {
        name: known_headings(rows[find_header(rows, known)], known) for name, rows in sheets.items()
    }
    best = [name for name in sheets if found[name] == max(found.values())]
    if len(best) > 1 and found[best[0]]:
        raise InputError(
            _("The sheets “%(one)s” and “%(other)s” both hold a table. Keep only one."),
            one=excerpt(best[0]),
            other=excerpt(best[1]),
        )
    return max(best, key=lambda name: sum(row.filled for row in sheets[name]))


def _fit(header: Row, rows: list[Row], pad_short_rows: bool) -> None:
    """Make every row as wide as the headings, and drop unnamed columns that are empty."""
    width = len(header.cells)
    check_cells(width * len(rows))
    named = max(column for column, heading in enumerate(header.cells) if heading) + 1
    for line, cells in rows:
        if len(cells) != width:
            if any(cells[width:]) or (len(cells) < named and not pad_short_rows):
                raise ragged_row(line, len(cells), width)
            cells[:] = cells[:width] + [""] * (width - len(cells))
    kept = [
        column
        for column, heading in enumerate(header.cells)
        if heading or any(row.cells[column] for row in rows)
    ]
    if len(kept) < width:
        for _line, cells in (header, *rows):
            cells[:] = [cells[column] for column in kept]


def ragged_row(line: int, found: int, expected: int) -> InputError:
    return InputError(
        _(
            "This row has %(found)s cells, but there are %(expected)s headings. "
            "Look for a missing or extra separator."
        ),
        found=found,
        expected=expected,
        line=line,
    )
