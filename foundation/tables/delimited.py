"""Rows from text whose cells are split by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from foundation.messages import InputError, _
from foundation.tables.table import ROWS_SEARCHED, Row, find_header, known_headings
from foundation.tables.text import decode, decode_in_pieces

MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000
MAX_COLUMNS = 16_384

# On a draw the first wins: commas are the likeliest to be part of the text.
SEPARATORS = "\t;,|"
ONE_COLUMN = "\0"


class TooWideError(InputError):
    pass


def read_delimited(data: bytes, known: Collection[str]) -> list[Row]:
    text = decode(data)
    if not text.strip(SEPARATORS + ' "\r\n'):
        return []
    text, separator = _with_separator(text, known)
    check_cells(text.count(separator))
    return list(_rows(text, separator))


def stream_delimited(file: BinaryIO, known: Collection[str], most_rows: int) -> Iterator[Row]:
    """For a table too big to hold as text."""
    pieces = decode_in_pieces(file)
    start, separator = _with_separator(next(pieces, ""), known)
    lines = (io.StringIO(piece, newline=None) for piece in chain([start], pieces))
    return _split(chain.from_iterable(lines), separator, most_rows)


def _with_separator(text: str, known: Collection[str]) -> tuple[str, str]:
    if stated := re.match(r'"?sep=([^\r\n" ])"?(?=[\r\n])', text):  # Excel's own first line
        return text[stated.end() :], stated[1]
    return text, _choose_separator(text[:1_000_000], known)


def too_many_rows(most: int) -> InputError:
    return InputError(_("The table has more than %(most)s rows."), most=most)


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(_("The table has more than %(most)s cells."), most=MAX_CELLS)


def _rows(text: str, separator: str) -> Iterator[Row]:
    return _split(io.StringIO(text, newline=None), separator, MAX_ROWS)


def _split(lines: Iterable[str], separator: str, most_rows: int) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if line > most_rows:
                raise too_many_rows(most_rows)
            if len(cells) > MAX_COLUMNS:
                raise TooWideError(
                    _("The table has more than %(most)s columns."), most=MAX_COLUMNS, line=line
                )
            if cells:
                yield Row(line, list(map(str.strip, cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise unreadable_row(line) from None


def unreadable_row(line: int) -> InputError:
    return InputError(
        _(
            "A cell opens with a quotation mark but does not end with one, "
            "or has more than %(most)s characters."
        ),
        most=csv.field_size_limit(),
        line=line,
    )


def _choose_separator(start: str, known: Collection[str]) -> str:
    """The one that finds most known headings, or else keeps most rows as wide as the headings.

    `csv.Sniffer` is misled by a title above the table, and by lists inside a cell.
    """
    too_wide: list[TooWideError] = []
    unreadable: set[str] = set()

    def fit(separator: str) -> tuple[int, bool, float]:
        rows: list[Row] = []
        try:
            rows.extend(islice((r for r in _rows(start, separator) if r.filled), ROWS_SEARCHED))
        except TooWideError as error:
            too_wide.append(error)
        except InputError:
            unreadable.add(separator)
        if not rows:
            return 0, False, 0
        first = find_header(rows, known)
        header = rows[first]
        recognised, width = known_headings(header, known), len(header.cells)
        if width == 1:
            return recognised, False, 0.5 if separator == ONE_COLUMN else 0
        widths = Counter(len(row.cells) for row in rows[first:])
        even = (widths[width] + widths[width + 1] / 2) / widths.total()
        # Uneven rows under a line with no separator are one column of lists, not a titled table.
        score = even + 0.5 if first == 0 else even + 0.25 if even > 0.8 else even / 2
        return recognised, bool(recognised), score

    fits = {separator: fit(separator) for separator in [*SEPARATORS, ONE_COLUMN]}
    best = max(fits, key=fits.__getitem__)
    recognised, _is_table, score = fits[best]
    # A long list in a cell is too wide for its own separator, but another then fits well.
    if too_wide and not recognised and (score <= 1 or best in unreadable):
        raise too_wide[0]
    return best
