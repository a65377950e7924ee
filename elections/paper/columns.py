"""The columns of a table of papers: one for each option, so that no cell holds a list.

A spreadsheet would turn the list “2,10” into the number 2.1, and “1:3” into a time.
"""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.translation import gettext

from elections.paper.layout import Layout, Line, Sheet
from foundation.messages import InputError, Message, _
from foundation.tables import Table
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt

CROSSES = {"x", "×", "1", "y", "yes", "true", "v", "✓", "✔", "✗", "✘", "☑", "☒"}
BLANKS = {"", "0", "n", "no", "false", "-", "–", "—", "☐"}
_OTHER_NAMES = {
    "paper": ("paper", "paper number", "paper no", "ballot", "ballot number", "number", "id"),
    "spoilt": ("spoilt", "spoiled", "invalid", "void"),
    "district": ("district", "ward", "area"),
}


def template_headings(sheet: Sheet) -> list[str]:
    return [gettext("Paper"), gettext("Spoilt"), *map(heading_of, sheet.lines.values())]


def heading_of(line: Line) -> str:
    heading = f"{line.number}. {line.title}"
    if line.option.withdrawn:
        return gettext("%(heading)s (withdrawn)") % {"heading": heading}
    return f"{heading} ({line.contest})" if line.contest.is_motion else heading


def meanings(layout: Layout) -> dict[str, set[str | int]]:
    """What each heading may stand for: an option's number, or one of the other columns."""
    found: dict[str, set[str | int]] = defaultdict(set)
    for line in layout.lines:
        for heading in (heading_of(line), str(line.number), line.title):
            found[_key(heading)].add(line.number)
    found |= {_key(heading_of(line)): {line.number} for line in layout.lines}
    own = {"paper": gettext("Paper"), "spoilt": gettext("Spoilt"), "district": gettext("District")}
    for role, names in _OTHER_NAMES.items():
        found |= {name: {role} for name in (*names, _key(own[role]))}
    found.pop("", None)
    return dict(found)


@dataclass
class Columns:
    options: dict[int, int] = field(default_factory=dict)
    """The position of each option's column, by its number."""
    others: dict[str, int] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)


def find_columns(table: Table, known: dict[str, set[str | int]]) -> Columns:
    columns, line = Columns(), table.header.line
    if not any(_key(heading) in known for heading in table.header.cells):
        raise InputError(_("No heading names an option of this vote. Start from the template."))
    for position, heading in enumerate(table.header.cells):
        found = known.get(_key(heading), set())
        if not found:
            columns.notes.append(_leave_out(table, position))
            continue
        if len(found) > 1:
            raise InputError(
                _("“%(heading)s” could be more than one option. Use the template’s heading."),
                heading=excerpt(heading),
                line=line,
            )
        (meaning,) = found
        if meaning in columns.options or meaning in columns.others:
            raise InputError(
                _("There are two columns for “%(heading)s”."), heading=excerpt(heading), line=line
            )
        if isinstance(meaning, int):
            columns.options[meaning] = position
        else:
            columns.others[meaning] = position
    return columns


def _key(heading: str) -> str:
    return heading_key(unicodedata.normalize("NFKC", heading))


def _leave_out(table: Table, position: int) -> Message:
    """A column that is not ours may hold remarks, but nothing that could be a vote."""
    heading = table.header.cells[position]
    cells = {row.cells[position].casefold() for row in table.rows} - BLANKS
    if cells and (heading[:1].isdecimal() or cells <= CROSSES):
        raise InputError(
            _(
                "Column %(column)s, “%(heading)s”, holds marks but is not an option of this vote. "
                "Use the template’s heading, or remove the column."
            ),
            column=position + 1,
            heading=excerpt(heading),
            line=table.header.line,
        )
    return Message(_("The column “%(heading)s” was left out."), {"heading": excerpt(heading)})
