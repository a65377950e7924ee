"""An organiser's table of projects or candidates."""

import re
from dataclasses import dataclass
from fractions import Fraction

from elections.engine.formats.checks import check_limits, repeated
from foundation.messages import InputError, _
from foundation.tables import Row, plain_words, read_table
from foundation.tables.money import read_amounts
from foundation.tables.table import heading_key, is_total_label
from foundation.tables.text import check_size, excerpt

MAX_OPTION_FILE_BYTES = 20_000_000

# Where a table has several headings for one thing, the one listed first is read.
SYNONYMS = {
    "title": "title, project title, project name, proposal title, option name, candidate name, "
    "project, proposal, option, candidate, name, full name, nominee, idea, item, label, "
    "projects, proposals, options, candidates, names, titel, titre, titulo, tytul, nazwa, "
    "nazwa projektu, nom, nombre, naam, projekt, projet, proyecto",
    "id": "id, project id, option id, candidate id, proposal id, project number, project no, "
    "identifier, code, ref, reference, number, no, nr, numer, nummer, numero",
    "description": "description, project description, summary, details, about, desc, bio, "
    "biography, statement, opis, beschreibung, descripcion, omschrijving, beschrijving",
    "cost": "cost, total cost, project cost, estimated cost, cost estimate, costs, price, amount, "
    "amount requested, requested amount, budget, estimate, koszt, kosten, cout, coste, costo, "
    "prix, preis, precio, montant, betrag, bedrag, kwota",
    "categories": "category, categories, theme, themes, topic, topics, tags, kategoria, "
    "kategorie, categorie, categoria, thema",
    "district": "district, neighbourhood, neighborhood, ward, borough, area, region, dzielnica, "
    "bezirk, stadtteil, quartier, distrito, barrio, wijk",
}
HEADINGS = {field: names.split(", ") for field, names in SYNONYMS.items()}
KNOWN = {name for names in HEADINGS.values() for name in names}
CURRENCY_AFTER = re.compile(r" (in |w |en )?(eur|euros?|usd|gbp|pln|zl|chf|czk|huf|sek|nok|dkk)$")
SCALED = re.compile(r"\b(k|m|000s?|1000s?|thousands?|millions?|mln|mio|tys|keur|teur)\b")


@dataclass(frozen=True)
class OptionRow:
    line: int
    id: str
    """Empty if the file has no ids."""
    title: str
    description: str = ""
    cost: Fraction | None = None
    categories: tuple[str, ...] = ()
    district: str = ""


def read_options(data: bytes, filename: str, *, needs_cost: bool) -> list[OptionRow]:
    """Every option in the table. Costs are read only if `needs_cost`."""
    check_size(len(data), MAX_OPTION_FILE_BYTES)
    table = read_table(data, filename, known=KNOWN, pad_short_rows=True)
    columns = _find_columns(table.header, needs_cost)
    check_limits(options=len(table.rows))
    records = [
        (line, {field: cells[column] for field, column in columns.items()})
        for line, cells in table.rows
        if cells != table.header.cells
    ]
    if records and _is_total(records[-1][1]):
        records.pop()
    if not records:
        raise InputError(_("The table has headings, but no options below them."))
    _check_records(records, needs_cost)
    if needs_cost:
        _check_nothing_spilt(columns, table.rows)
    costs = read_amounts([(line, record["cost"]) for line, record in records if needs_cost])
    options = []
    for place, (line, record) in enumerate(records):
        if needs_cost and costs[place] < 0:
            raise InputError(
                _("The cost of “%(id)s” is negative."), id=excerpt(record["title"]), line=line
            )
        categories = map(str.strip, re.split(r"[,;|\n]", record.get("categories", "")))
        options.append(
            OptionRow(
                line=line,
                id=str(record.get("id", "")),
                title=" ".join(record["title"].split()),
                description=str(record.get("description", "")),
                cost=costs[place] if needs_cost else None,
                categories=tuple(dict.fromkeys(filter(None, categories))),
                district=str(record.get("district", "")),
            )
        )
    return options


def _find_columns(header: Row, needs_cost: bool) -> dict[str, int]:
    keys = [CURRENCY_AFTER.sub("", heading_key(heading)) for heading in header.cells]
    columns = {}
    for field, names in HEADINGS.items():
        name = next((name for name in names if name in keys), None)
        if name is None or (field == "cost" and not needs_cost):
            continue
        if keys.count(name) > 1:
            raise InputError(
                _("Two columns are headed “%(name)s”. Keep only one."), name=name, line=header.line
            )
        columns[field] = keys.index(name)
    for field in ("title", "cost") if needs_cost else ("title",):
        if field not in columns:
            raise InputError(
                _("No column is headed “%(name)s”. The headings found are: %(found)s."),
                name=field,
                found=excerpt(", ".join(header.cells)),
                line=header.line,
            )
    if needs_cost and SCALED.search(plain_words(header.cells[columns["cost"]])):
        raise InputError(
            _("The costs under “%(name)s” seem to be in thousands or millions. Give them in full."),
            name=excerpt(header.cells[columns["cost"]]),
            line=header.line,
        )
    return columns


def _is_total(record: dict[str, str]) -> bool:
    labels = [text for field, text in record.items() if text and field != "cost"]
    return bool(labels) and all(map(is_total_label, labels))


def _check_records(records: list[tuple[int, dict[str, str]]], needs_cost: bool) -> None:
    seen: dict[object, int] = {}
    for line, record in records:
        if not record["title"]:
            raise InputError(_("This option has no title."), line=line)
        if needs_cost and not record["cost"]:
            raise InputError(
                _("“%(title)s” has no cost."), title=excerpt(record["title"]), line=line
            )
        # Real projects do share titles, so without an id only a whole repeated row is refused.
        first = seen.setdefault(record.get("id") or tuple(record.values()), line)
        if first != line:
            raise repeated(record.get("id") or record["title"], first, line)


def _check_nothing_spilt(columns: dict[str, int], rows: list[Row]) -> None:
    """An unquoted “12,000” spills its end into the next cell, where it would go unseen."""
    cost = columns["cost"]
    may_be_a_number = cost + 1 not in (columns.get("description"), columns.get("categories"))
    ending = "000" if may_be_a_number else "[0-9]{3}"
    for line, cells in rows:
        spilt = ",".join(cells[cost : cost + 2])
        if cost + 1 < len(cells) and re.fullmatch(rf"\D{{0,4}}[0-9]{{1,3}},{ending}", spilt):
            raise InputError(
                _("The cost “%(text)s” is split over two cells. Write it without the comma."),
                text=spilt,
                line=line,
            )
