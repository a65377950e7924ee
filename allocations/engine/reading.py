"""From rows of any origin to a checked problem."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from allocations.engine.kinds import KINDS
from allocations.engine.model import common_unit
from allocations.engine.problem import Problem
from allocations.engine.sheets import LARGEST, Column, Json, Sheet, plain_number
from foundation.messages import InputError, Message, _
from foundation.tables.text import excerpt

LONGEST_NAME = 100
DECIMALS = 6
NUMBER = re.compile(r"[-+]?([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")


class RowError(InputError):
    """A fault in one row of one sheet. `row` counts from 1."""

    def __init__(self, sheet: Sheet, row: int, cause: Message) -> None:
        super().__init__(cause.template, line=None, **cause.values)
        self.sheet, self.row = sheet, row

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(_("%(sheet)s, row %(row)s: %(cause)s")) % {
            "sheet": translate(self.sheet.title),
            "row": self.row,
            "cause": self.cause.render(translate),
        }


def read_problem(data: object) -> Problem:
    if not isinstance(data, dict):
        raise InputError(_("A problem is an object with a “kind” and its lists."))
    kind = kind_named(data.get("kind"))
    _refuse_unknown(
        data, ["kind", *(c.name for c in kind.settings), *(s.name for s in kind.sheets)]
    )
    fields = {column.name: _cell(column, data.get(column.name)) for column in kind.settings}
    tables = {sheet.name: _rows(sheet, data.get(sheet.name, [])) for sheet in kind.sheets}
    for sheet in kind.sheets:
        if sheet.required and not tables[sheet.name]:
            raise InputError(_("The list “%(list)s” is empty. Add a row to it."), list=sheet.name)
        if sheet.implied and not tables[sheet.name]:
            tables[sheet.name] = _names_used(kind, sheet, tables)
    for sheet in kind.sheets:
        _match_names(sheet, tables)
        _check_digits(sheet, tables[sheet.name])
        fields[sheet.name] = tuple(sheet.row(*row) for row in tables[sheet.name])
    return kind(**fields)


def kind_named(name: object) -> type[Problem]:
    if not isinstance(name, str) or name not in KINDS:
        raise InputError(_("“kind” must be one of: %(kinds)s."), kinds=", ".join(KINDS))
    return KINDS[name]


def clean_settings(kind: type[Problem], values: Mapping[str, object]) -> Json:
    return {c.name: plain_number(_cell(c, values.get(c.name))) for c in kind.settings}


def clean_rows(sheet: Sheet, rows: object) -> list[Json]:
    """One sheet, checked on its own, as JSON. `read_problem` checks names across sheets."""
    return [
        {
            column.name: plain_number(cell) if column.numeric else cell
            for column, cell in zip(sheet.columns, row, strict=True)
        }
        for row in _rows(sheet, rows)
    ]


def check_length(sheet: Sheet, rows: int) -> None:
    if rows > sheet.most:
        template = _("The list “%(list)s” has %(rows)s rows. The most we can solve is %(most)s.")
        raise InputError(template, list=sheet.name, rows=rows, most=sheet.most)


def _rows(sheet: Sheet, rows: object) -> list[list[Any]]:
    if not isinstance(rows, list | tuple):
        raise InputError(_("“%(list)s” must be a list."), list=sheet.name)
    check_length(sheet, len(rows))
    read: dict[tuple[str, ...], list[Any]] = {}
    for number, row in enumerate(rows, 1):
        try:
            cells = _row(sheet, row)
        except InputError as error:
            raise RowError(sheet, number, error.cause) from None
        key = tuple(cell.casefold() for cell in cells[: sheet.key])
        if key in read:
            template = _("“%(name)s” is listed twice. Remove one, or tell them apart.")
            raise RowError(
                sheet, number, Message(template, {"name": ", ".join(cells[: sheet.key])})
            )
        read[key] = cells
    return list(read.values())


def _row(sheet: Sheet, row: object) -> list[Any]:
    names = [column.name for column in sheet.columns]
    if isinstance(row, str):
        row = {names[0]: row}
    if not isinstance(row, dict):
        raise InputError(_("Each row is an object with: %(names)s."), names=", ".join(names))
    _refuse_unknown(row, names)
    cells = [_cell(column, row.get(column.name)) for column in sheet.columns]
    named = [
        (column.refers, cell.casefold())
        for column, cell in zip(sheet.columns, cells, strict=True)
        if column.refers
    ]
    if len(set(named)) < len(named):
        raise InputError(_("“%(name)s” is paired with themselves."), name=cells[0])
    return cells


def _refuse_unknown(given: Mapping[str, object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            template = _("“%(name)s” is not one of the fields, which are: %(known)s.")
            raise InputError(template, name=excerpt(name), known=", ".join(known))


def _cell(column: Column, value: object) -> Any:
    if value is None or (isinstance(value, str) and not value.strip()):
        if column.default is None:
            raise InputError(_("“%(field)s” is missing."), field=column.name)
        value = column.default
    return _number(column, value) if column.numeric else _name(column, value)


def _name(column: Column, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(_("“%(field)s” must be text."), field=column.name)
    name = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if len(name) > LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        template = _("“%(field)s” must be ordinary text of up to %(most)s characters.")
        raise InputError(template, field=column.name, most=LONGEST_NAME)
    return name


def _number(column: Column, value: object) -> int | Fraction:
    facts: Json = {"line": None, "field": column.name, "value": excerpt(value)}
    if isinstance(value, Fraction):
        number = value
    elif isinstance(value, str | int | float | Decimal) and NUMBER.fullmatch(str(value).strip()):
        number = Fraction(str(value))
    else:
        raise InputError(_("“%(field)s” must be a number, not “%(value)s”."), **facts)
    if not column.low <= number <= column.high:
        template = _("“%(field)s” must be from %(low)s to %(high)s, not %(value)s.")
        raise InputError(template, low=column.low, high=column.high, **facts)
    if column.holds == "whole":
        if number.denominator != 1:
            raise InputError(_("“%(field)s” must be a whole number, not %(value)s."), **facts)
        return int(number)
    if 10**DECIMALS % number.denominator:
        template = _("“%(field)s” can have %(most)s decimal places at most. Round %(value)s.")
        raise InputError(template, most=DECIMALS, **facts)
    return number


def _names_used(
    kind: type[Problem], listing: Sheet, tables: dict[str, list[list[Any]]]
) -> list[list[Any]]:
    names: dict[str, str] = {}
    for sheet in kind.sheets:
        for place, column in enumerate(sheet.columns):
            for row in tables[sheet.name] if column.refers == listing.name else ():
                names.setdefault(row[place].casefold(), row[place])
    check_length(listing, len(names))
    return [[name] for name in names.values()]


def _match_names(sheet: Sheet, tables: dict[str, list[list[Any]]]) -> None:
    """Spell each name as its own list does."""
    for place, column in enumerate(sheet.columns):
        if not column.refers:
            continue
        listed = {row[0].casefold(): row[0] for row in tables[column.refers]}
        for number, row in enumerate(tables[sheet.name], 1):
            name = row[place].casefold()
            if name not in listed:
                facts = {"name": row[place], "list": column.refers}
                template = _("“%(name)s” is not in the list “%(list)s”.")
                if near := get_close_matches(name, listed, 1):
                    facts["near"] = listed[near[0]]
                    template = _("“%(name)s” is not in the list “%(list)s”. Is it “%(near)s”?")
                raise RowError(sheet, number, Message(template, facts))
            row[place] = listed[name]


def _check_digits(sheet: Sheet, rows: list[list[Any]]) -> None:
    """HiGHS works in floats, and could not tell plans apart by a tenth digit."""
    for place, column in enumerate(sheet.columns):
        if column.numeric and rows:
            numbers = {row[place] for row in rows}
            if max(map(abs, numbers)) > LARGEST * common_unit(numbers):
                template = _("The numbers under “%(field)s” span more than 9 digits. Round them.")
                raise InputError(template, field=column.name)
