"""Which export a file is, told by its headings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from budgets.engine.moving_in import consul, decidim
from budgets.engine.moving_in.items import Export, Item
from budgets.engine.moving_in.sheet import Sheet
from foundation.messages import InputError, Message, _
from foundation.tables import read_table
from foundation.tables.delimited import too_many_rows
from foundation.tables.text import check_size

MAX_BYTES = 30_000_000
MAX_ROWS = 100_000
MAX_ITEMS = 20_000
MAX_COLUMNS = 1000


@dataclass(frozen=True)
class Format:
    title: str
    signs: tuple[str, ...]
    """Headings, as `plain_words`, of which any one gives it away."""
    read: Callable[[Sheet, bool, list[Message]], Iterator[Item]]
    holds_proposals: bool = True
    holds_projects: bool = True


FORMATS = (
    Format(_("Decidim proposals"), ("state", "is amend"), decidim.proposals, holds_projects=False),
    Format(_("Decidim budget projects"), ("budget amount", "confirmed votes"), decidim.projects),
    Format(_("Decidim results"), ("progress",), decidim.results, holds_proposals=False),
    Format(_("CONSUL investment projects"), consul.FEASIBILITY, consul.investments),
    Format(_("CONSUL proposals"), consul.SUMMARY, consul.proposals, holds_projects=False),
)
_KNOWN = {"id", "url", "component id", *consul.TITLE, *(s for one in FORMATS for s in one.signs)}


def read_export(data: bytes, name: str, *, as_projects: bool, language: str = "en") -> Export:
    check_size(len(data), MAX_BYTES)
    table = read_table(data, name, known=_KNOWN)
    if len(table.rows) > MAX_ROWS:
        raise too_many_rows(MAX_ROWS)
    if len(table.header.cells) > MAX_COLUMNS:
        raise InputError(_("The table has more than %(most)s columns."), most=MAX_COLUMNS)
    sheet = Sheet(table, language)
    found = _format_of(sheet, as_projects)
    if not table.rows:
        raise InputError(_("The file has headings, but no rows below them."))
    notes = list(table.notes)
    items = _once_each(found.read(sheet, as_projects, notes))
    headings = list(enumerate(sheet.headings))
    return Export(
        kind=found.title,
        items=items,
        read=[heading for column, heading in headings if column in sheet.read],
        unread=[heading for column, heading in headings if column not in sheet.read],
        languages=sorted(sheet.languages),
        language=next(iter(sheet.languages), ""),
        notes=notes,
    )


def _format_of(sheet: Sheet, as_projects: bool) -> Format:
    found = next((one for one in FORMATS if sheet.has(*one.signs)), None)
    if found is None or not sheet.has("id"):
        raise InputError(
            _(
                "These are not the headings of a Decidim or CONSUL export. We look for “id” and "
                "one of “state”, “budget_amount”, “progress”, “Feasibility” or “Summary”. "
                "In CONSUL, switch to English or Spanish before you download the file."
            )
        )
    if as_projects and not found.holds_projects:
        raise InputError(_("This file holds proposals, and not winners. Import it as proposals."))
    if not as_projects and not found.holds_proposals:
        raise InputError(_("This file holds results. Import it as winning projects."))
    return found


def _once_each(items: Iterator[Item]) -> list[Item]:
    """CONSUL repeats a row for each comment on it."""
    seen: dict[str, Item] = {}
    for item in items:
        if (first := seen.setdefault(item.origin, item)) != item:
            raise InputError(
                _("This row has the same id as line %(first)s, but says something else."),
                first=first.line,
                line=item.line,
            )
        if len(seen) > MAX_ITEMS:
            raise InputError(_("One file can bring at most %(most)s entries."), most=MAX_ITEMS)
    if not any(item.title for item in seen.values()):
        raise InputError(_("No row has a title. We look for a column “title” or “title/en”."))
    untitled = _("It has no title.")
    return [item if item.title else replace(item, left_out=untitled) for item in seen.values()]
