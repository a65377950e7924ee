"""Problems from JSON files, and single lists from spreadsheets."""

import json
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

from allocations.engine.problem import Problem
from allocations.engine.reading import RowError, check_length, clean_rows, read_problem
from allocations.engine.sheets import Column, Json, Sheet, plain_number
from foundation.messages import InputError, _
from foundation.tables import Row, plain_words, read_table
from foundation.tables.money import read_amounts
from foundation.tables.table import heading_key, is_total_label
from foundation.tables.text import check_size, decode, excerpt, read_file

MAX_BYTES = 10_000_000


def read_problem_file(path: Path) -> Problem:
    return read_json(read_file(path, MAX_BYTES))


def read_json(data: bytes) -> Problem:
    check_size(len(data), MAX_BYTES)
    text = decode(data)
    try:
        parsed = json.loads(text, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        template = _("This is not valid JSON: %(why)s.")
        raise InputError(template, why=error.msg, line=error.lineno) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise InputError(_("The JSON is nested too deeply, or has a huge number.")) from None
    return read_problem(parsed)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    for key, times in Counter(key for key, _value in pairs).items():
        if times > 1:
            raise InputError(_("“%(name)s” is given twice in one object."), name=excerpt(key))
    return dict(pairs)


def read_sheet(sheet: Sheet, data: bytes, filename: str) -> list[Json]:
    """One list from CSV or XLSX. A heading is a column's name, its label or an alias."""
    check_size(len(data), MAX_BYTES)
    headings = {
        plain_words(heading): column
        for column in sheet.columns
        for heading in (*column.aliases, column.label, column.name)
    }
    table = read_table(data, filename, known=headings)
    check_length(sheet, len(table.rows))
    places = _places(sheet, table.header, headings)
    rows: list[Json] = [{} for _row in table.rows]
    for column, place in places.items():
        cells = [(row.line, row.cells[place]) for row in table.rows]
        values = _numbers(column, cells) if column.numeric else dict(cells)
        for row, (line, _text) in zip(rows, cells, strict=True):
            row[column.name] = values.get(line)
    if rows and any(is_total_label(cell) for cell in table.rows[-1].cells[:1]):
        template = _("The last row looks like a total. Remove it, or give it another name.")
        raise InputError(template, line=table.rows[-1].line)
    try:
        return clean_rows(sheet, rows)
    except RowError as error:
        line = table.rows[error.row - 1].line
        raise InputError(error.cause.template, line=line, **error.cause.values) from None


def _places(sheet: Sheet, header: Row, headings: dict[str, Column]) -> dict[Column, int]:
    places: dict[Column, int] = {}
    strange = []
    for place, heading in enumerate(header.cells):
        column = headings.get(heading_key(heading))
        if column is None:
            strange.append(heading)
        elif places.setdefault(column, place) != place:
            template = _("Two columns could be “%(name)s”. Keep only one.")
            raise InputError(template, name=column.name, line=header.line)
    for column in sheet.columns:
        if column in places:
            continue
        if column.default is None:
            template = _("There is no column headed “%(name)s”. The headings are: %(all)s.")
            names = ", ".join(c.name for c in sheet.columns)
            raise InputError(template, name=column.name, all=names, line=header.line)
        if column.numeric and any(strange):
            # Taking the default could silently drop numbers under another heading.
            raise InputError(
                _("Is “%(heading)s” the column “%(name)s”? Rename it if so, or else remove it."),
                heading=excerpt(next(filter(None, strange))),
                name=column.name,
                line=header.line,
            )
    return places


def _numbers(column: Column, cells: list[tuple[int, str]]) -> dict[int, int | str]:
    filled = [(line, text) for line, text in cells if text]
    for line, text in dict(filled).items():
        try:
            read_amounts([(line, text), (line, "0.5")])
        except InputError:
            template = _("“%(field)s” must be a number, not “%(value)s”.")
            raise InputError(template, field=column.name, value=excerpt(text), line=line) from None
    amounts = read_amounts(filled)
    return {line: plain_number(n) for (line, _text), n in zip(filled, amounts, strict=True)}
