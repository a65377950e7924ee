"""A table of people's profiles, one row each."""

import re

from comfort.engine.control.people import Person
from foundation.messages import InputError, _
from foundation.tables import Row, plain_words, read_table
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt

PARTS = ("morning", "afternoon", "evening")
WHOLE = ("arrives", "leaves", "asks a week")
PRIORITY = "has priority"
KNOWN = (*PARTS, *WHOLE, PRIORITY)
YES, NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0", "")


def read_people(data: bytes, filename: str) -> list[Person]:
    """Temperatures are in °C, unless a heading ends in “(°F)”."""
    table = read_table(data, filename, known=KNOWN)
    keys = [heading_key(heading) for heading in table.header.cells]
    for key in KNOWN:
        if keys.count(key) > 1:
            raise InputError(_("There are two columns “%(column)s”."), column=key)
        if key in PARTS and key not in keys:
            raise InputError(_("There is no column “%(column)s”."), column=key)
    in_fahrenheit = {
        key
        for key, heading in zip(keys, table.header.cells, strict=True)
        if plain_words(heading).endswith((" f", " fahrenheit"))
    }
    people = []
    for row in table.rows:
        try:
            people.append(_person(keys, row, in_fahrenheit))
        except InputError as error:
            raise InputError(error.cause.template, line=row.line, **error.cause.values) from None
    return people


def _person(keys: list[str], row: Row, in_fahrenheit: set[str]) -> Person:
    cells = dict(zip(keys, row.cells, strict=True))

    def refusal(template: str, key: str) -> InputError:
        return InputError(template, cell=excerpt(cells[key]), column=key)

    def celsius(key: str) -> float:
        try:
            number = float(cells[key].replace(",", "."))
        except ValueError:
            raise refusal(_("“%(cell)s” (%(column)s) is not a number."), key) from None
        return (number - 32) / 1.8 if key in in_fahrenheit else number

    def whole(key: str, usual: int) -> int:
        if not cells.get(key):
            return usual
        if not (found := re.fullmatch(r"(\d{1,4})(?:[.,:]00?){0,2}", cells[key])):
            raise refusal(_("“%(cell)s” (%(column)s) is not a whole number."), key)
        return int(found[1])

    if (priority := cells.get(PRIORITY, "").lower()) not in YES + NO:
        raise refusal(_("“%(cell)s” (%(column)s) is not yes or no."), PRIORITY)
    return Person(
        (celsius("morning"), celsius("afternoon"), celsius("evening")),
        whole("arrives", Person.arrives),
        whole("leaves", Person.leaves),
        whole("asks a week", Person.asks_a_week),
        priority in YES,
    )
