"""A set-up's lists while they are still being filled in, and the problem that they make."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches

from django.utils.translation import gettext

from allocations.engine.problem import Problem
from allocations.engine.reading import RowError, read_problem
from allocations.engine.sheets import Json, Sheet
from allocations.models import Allocation, Person
from foundation.messages import InputError, Message, _

type Names = Mapping[str, Mapping[str, str]]
"""For each list, the name that each case-folded name now stands for."""


def sheet_named(kind: type[Problem], name: str) -> Sheet:
    return next(sheet for sheet in kind.sheets if sheet.name == name)


def names_in(kind: type[Problem], data: Json) -> dict[str, dict[str, str]]:
    referred = {column.refers for sheet in kind.sheets for column in sheet.columns}
    return {
        sheet.name: {
            row[sheet.columns[0].name].casefold(): row[sheet.columns[0].name]
            for row in data.get(sheet.name, [])
        }
        for sheet in kind.sheets
        if sheet.name in referred
    }


def check_names(kind: type[Problem], sheet: Sheet, rows: list[Json], names: Names) -> None:
    for number, row in enumerate(rows, 1):
        for column in (column for column in sheet.columns if column.refers):
            listed, name = names[column.refers], row[column.name]
            if name.casefold() in listed:
                continue
            facts = {"name": name, "list": gettext(sheet_named(kind, column.refers).title)}
            template = _("“%(name)s” is not in the list “%(list)s”.")
            if near := get_close_matches(name.casefold(), listed, 1):
                facts["near"] = listed[near[0]]
                template = _("“%(name)s” is not in the list “%(list)s”. Is it “%(near)s”?")
            raise RowError(sheet, number, Message(template, facts))


def following(kind: type[Problem], data: Json, names: Names) -> Json:
    """`data` with every name as `names` gives it, and without the rows that name anything else."""
    result = dict(data)
    for sheet in (sheet for sheet in kind.sheets if sheet.name in data):
        lists = {column.name: names[column.refers] for column in sheet.columns if column.refers}
        if sheet.name in names:
            lists[sheet.columns[0].name] = names[sheet.name]
        result[sheet.name] = [
            row | {field: listed[row[field].casefold()] for field, listed in lists.items()}
            for row in data[sheet.name]
            if all(row[field].casefold() in listed for field, listed in lists.items())
        ]
    return result


def count_rows(kind: type[Problem], data: Json) -> int:
    return sum(len(data.get(sheet.name, [])) for sheet in kind.sheets)


def rows_of(person: Person, sheet: Sheet) -> list[Json]:
    """What counts for them: their own answer, or else what the organiser entered."""
    if sheet.name in person.wishes:
        return list(person.wishes[sheet.name])
    entered = person.allocation.data.get(sheet.name, [])
    return [row for row in entered if row[sheet.owner] == person.name]


def wishes_in_words(person: Person, named: Callable[[str], str] = str) -> dict[str, list[Json]]:
    return {
        gettext(sheet.title): [
            {
                gettext(c.label): named(row[c.name]) if c.refers else row[c.name]
                for c in sheet.columns
                if c.name != sheet.owner
            }
            for row in rows_of(person, sheet)
        ]
        for sheet in person.allocation.declaration.sheets
        if sheet.owner
    }


def with_wishes(allocation: Allocation) -> Json:
    data: Json = allocation.data | {"kind": allocation.kind}
    answers = dict(allocation.people.values_list("name", "wishes"))
    for sheet in (sheet for sheet in allocation.declaration.sheets if sheet.owner):
        own = {name: wishes[sheet.name] for name, wishes in answers.items() if sheet.name in wishes}
        entered = [row for row in data.get(sheet.name, []) if row[sheet.owner] not in own]
        data[sheet.name] = entered + [row for rows in own.values() for row in rows]
    return data


def missing(kind: type[Problem], data: Json) -> list[str]:
    return [gettext(s.title) for s in kind.sheets if s.required and not data.get(s.name)]


def problem_of(allocation: Allocation) -> Problem:
    data = with_wishes(allocation)
    if empty := missing(allocation.declaration, data):
        raise InputError(_("Fill in these lists first: %(lists)s."), lists=", ".join(empty))
    return read_problem(data)
