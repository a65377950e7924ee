"""Tables of people to be seated, as they are saved or typed."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from foundation.messages import InputError, Message, _
from foundation.tables import Row, plain_words, read_table
from foundation.tables.table import heading_key, is_total_label
from foundation.tables.text import excerpt

MAX_VALUES = 1000
_NOTHING = {"-", "–", "—", "?", "n/a", "#n/a", "null", "nan"}


@dataclass(frozen=True)
class People:
    ids: list[str]
    traits: list[list[str]]
    """One list a column, spelt as in the file."""
    notes: tuple[Message, ...]


def trait_value(text: str) -> str:
    """The same for two spellings of one value. Signs count: “<25” is not “>25”."""
    folded = "".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")
    return "" if folded in _NOTHING else folded.replace("–", "-").removesuffix(".0")


def read_people(data: bytes, filename: str, by: Sequence[str] = ()) -> People:
    """The column `id`, and those named in `by`."""
    table = read_table(data, filename, known={"id", *map(heading_key, by)}, pad_short_rows=True)
    id_at = _position(table.header, "id")
    places = dict.fromkeys(_position(table.header, name) for name in by)
    rows = [row for row in table.rows if row.cells != table.header.cells and not _is_rule(row)]
    notes = list(table.notes)
    if rows and is_total_label(rows[-1].cells[0]) and _is_unlike(rows[-1], rows[:-1]):
        notes.append(
            Message(_("Line %(line)s is a total, and was left out."), {"line": rows[-1].line})
        )
        rows.pop()
    if not rows:
        raise InputError(_("The file has headings, but no people."))
    _check_ids(rows, id_at)
    for at in places:
        if len({trait_value(row.cells[at]) for row in rows}) > MAX_VALUES:
            raise InputError(
                _("The column “%(name)s” has over %(most)s values, too many to mix by."),
                name=excerpt(table.header.cells[at]),
                most=MAX_VALUES,
            )
    columns = [[row.cells[at] for row in rows] for at in (id_at, *places)]
    return People(columns[0], columns[1:], tuple(notes))


def _is_rule(row: Row) -> bool:
    """A line of dashes or the like, as under a heading or around a pasted table."""
    return not "".join(row.cells).strip("-=_`")


def _is_unlike(last: Row, others: Collection[Row]) -> bool:
    """Somebody may be called Suma, but their row holds more than figures."""
    is_figures = not any(letter.isalpha() for cell in last.cells[1:] for letter in cell)
    return last.cells[0].casefold().strip(":") in ("total", "grand total") or (
        is_figures and any(row.filled > last.filled for row in others)
    )


def _position(header: Row, name: str) -> int:
    for spelling in (str, plain_words, heading_key):
        wanted = spelling(name)
        found = [at for at, heading in enumerate(header.cells) if spelling(heading) == wanted]
        if len(found) > 1:
            raise InputError(
                _("More than one column is headed “%(name)s”. Keep only one."),
                name=excerpt(name),
                line=header.line,
            )
        if found:
            return found[0]
    likely_first = dict.fromkeys([*get_close_matches(name, header.cells), *header.cells])
    raise InputError(
        _("No column is headed “%(name)s”. The headings are: %(headings)s."),
        name=excerpt(name),
        headings=", ".join(map(excerpt, list(likely_first)[:20])),
        line=header.line,
    )


def _check_ids(rows: Sequence[Row], at: int) -> None:
    lines: dict[str, int] = {}
    for line, cells in rows:
        if not cells[at]:
            raise InputError(_("This person has no id."), line=line)
        if (first := lines.setdefault(cells[at], line)) != line:
            raise InputError(
                _("The id “%(id)s” is also on line %(first)s. Each person needs their own."),
                id=excerpt(cells[at]),
                first=first,
                line=line,
            )
