"""A table of people's profiles, one row each."""

import re

from comfort.engine.control.people import COLDEST_WISH, WARMEST_WISH, Person
from foundation.messages import InputError, _
from foundation.tables import Row, plain_words, read_table
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt

PARTS = ("morning", "afternoon", "evening")
WHOLE = ("arrives", "leaves", "stays", "asks a week")
PRIORITY, EXCLUDED = "has priority", "excluded"
KNOWN = (*PARTS, *WHOLE, PRIORITY, EXCLUDED)
YES, NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0", "")


def read_people(data: bytes, filename: str) -> list[Person]:
    """Temperatures are in °C, unless a heading ends in “(°F)”. A study's export is such a table."""
    table = read_table(data, filename, known=KNOWN)
    keys = [heading_key(heading) for heading in table.header.cells]
    for key in KNOWN:
        if keys.count(key) > 1:
            raise InputError(_("There are two columns “%(column)s”."), column=key)
        if key in PARTS and key not in keys:
            raise InputError(_("There is no column “%(column)s”."), column=key)
    if "leaves" in keys and "stays" in keys:
        raise InputError(_("Keep only one of the columns “leaves” and “stays”."))
    in_fahrenheit = {
        key
        for key, heading in zip(keys, table.header.cells, strict=True)
        if plain_words(heading).endswith((" f", " fahrenheit"))
    }
    people = []
    for row in table.rows:
        try:
            if person := _person(keys, row, in_fahrenheit):
                people.append(person)
        except InputError as error:
            raise InputError(error.cause.template, line=row.line, **error.cause.values) from None
    return people


def _person(keys: list[str], row: Row, in_fahrenheit: set[str]) -> Person | None:
    """None for somebody whom a study excluded."""
    cells = dict(zip(keys, row.cells, strict=True))

    def refusal(template: str, key: str, **values: int) -> InputError:
        return InputError(template, cell=excerpt(cells[key]), column=key, **values)

    def celsius(key: str) -> float:
        text = cells[key].removesuffix("°F" if key in in_fahrenheit else "°C")
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            raise refusal(_("“%(cell)s” (%(column)s) is not a number."), key) from None
        number = (number - 32) / 1.8 if key in in_fahrenheit else number
        if not COLDEST_WISH <= number <= WARMEST_WISH:
            template = _(
                "“%(cell)s” (%(column)s) is not between %(low)s and %(high)s °C. "
                "For Fahrenheit, end the heading with “(°F)”."
            )
            raise refusal(template, key, low=COLDEST_WISH, high=WARMEST_WISH)
        return number

    def whole(key: str, usual: int) -> int:
        if not cells.get(key):
            return usual
        if not (found := re.fullmatch(r"(\d{1,4})(?:[.,:]00?){0,2}", cells[key])):
            raise refusal(_("“%(cell)s” (%(column)s) is not a whole number."), key)
        return int(found[1])

    def is_yes(key: str) -> bool:
        if (word := cells.get(key, "").lower()) not in YES + NO:
            raise refusal(_("“%(cell)s” (%(column)s) is not yes or no."), key)
        return word in YES

    if is_yes(EXCLUDED):
        return None
    arrives = whole("arrives", Person.arrives)
    stays = whole("stays", Person.leaves - Person.arrives)
    return Person(
        (celsius("morning"), celsius("afternoon"), celsius("evening")),
        arrives,
        whole("leaves", min(24, arrives + stays)),
        whole("asks a week", Person.asks_a_week),
        is_yes(PRIORITY),
    )
