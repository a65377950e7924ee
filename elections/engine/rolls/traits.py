"""Further columns of a roll, by which discussion groups can be mixed."""

from collections.abc import Callable, Collection
from datetime import date

from elections.engine.rolls.reading import Person, Roll, tidy
from foundation.tables import plain_words

DISTRICT = "District"
AGE_GROUP = "Age group"
MAX_VALUES = 120
"""Enough for ages in years. A column with more tells people apart, rather than groups them."""
MAX_LETTERS = 80
_AGE_GROUPS = ((65, "65+"), (50, "50–64"), (35, "35–49"), (25, "25–34"), (0, "0–24"))


def offered_traits(roll: Roll) -> list[str]:
    names = list(_columns(roll))
    return [*names, AGE_GROUP] if "born" in roll.columns and AGE_GROUP not in names else names


def trait_reader(
    roll: Roll, names: Collection[str], today: date
) -> Callable[[Person], dict[str, str]]:
    """What to keep of each person: the named traits that they have, and nothing else."""
    columns = {name: at for name, at in _columns(roll).items() if name in names} if names else {}
    cells_on = dict(roll.table.rows) if columns else {}

    def read(person: Person) -> dict[str, str]:
        traits = {name: _short(cells_on[person.line][at]) for name, at in columns.items()}
        if person.born and AGE_GROUP in names and AGE_GROUP not in columns:
            traits[AGE_GROUP] = _age_group(person.born, today)
        return {name: value for name, value in traits.items() if value}

    return read


def _columns(roll: Roll) -> dict[str, int]:
    taken = {at for part, at in roll.columns.items() if part not in ("town", "country")}
    found: dict[str, int] = {}
    for at, heading in enumerate(roll.table.header.cells[:99]):
        if at not in taken and plain_words(heading) and _has_few_values(roll, at):
            found.setdefault(_short(heading), at)
    return found


def _has_few_values(roll: Roll, at: int) -> bool:
    values = set()
    for row in roll.table.rows:
        values.add(row.cells[at])
        if len(values) > MAX_VALUES:
            return False
    return any(values)


def _short(cell: str) -> str:
    return " ".join(tidy(cell).split())[:MAX_LETTERS]


def _age_group(born: date, today: date) -> str:
    age = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
    return next(label for least, label in _AGE_GROUPS if max(age, 0) >= least)
