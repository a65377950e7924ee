"""CONSUL's proposals and investment projects, whose headings are in the admin's language."""

import re
from collections.abc import Iterator
from datetime import datetime

from budgets.engine.moving_in.items import Item
from budgets.engine.moving_in.markup import plain_text
from budgets.engine.moving_in.sheet import Sheet, rows_of
from foundation.messages import InputError, Message, _
from foundation.tables import plain_words
from foundation.tables.text import excerpt

TITLE = ("title", "titulo", "proposal", "propuesta")
FEASIBILITY = ("feasibility", "viabilidad")
SUMMARY = ("summary", "resumen")
_DESCRIPTION = ("description", "descripcion")
_VERDICTS = {"feasible", "viable", "undecided", "sin decidir", "unfeasible", "inviable"}


def proposals(sheet: Sheet, as_projects: bool, notes: list[Message]) -> Iterator[Item]:
    parts = zip(sheet.column(*SUMMARY), sheet.column(*_DESCRIPTION), strict=True)
    for row in rows_of(
        line=sheet.lines,
        origin=[f"consul-proposal:{number}" for number in sheet.ids()],
        title=sheet.column(*TITLE),
        text=["\n\n".join(map(plain_text, both)).strip() for both in parts],
        supports=sheet.counts("supports", "apoyos"),
        created_at=_dates(sheet),
    ):
        yield Item(**row)


def investments(sheet: Sheet, as_projects: bool, notes: list[Message]) -> Iterator[Item]:
    if as_projects:
        note = _(
            "This file does not say who won, so every selected row is taken as a winner. "
            "In CONSUL, filter by “Winners” before you download it."
        )
        notes.append(Message(note))
    cells = zip(sheet.lines, sheet.column(*FEASIBILITY), strict=True)
    verdicts = [_verdict(line, text) for line, text in cells]
    selected = sheet.flags("selected", "seleccionado")
    # Until the valuation is finished, CONSUL keeps its verdict from the public.
    finished = sheet.flags("val fin", "ev fin")
    standings = [
        "admitted" if is_selected else "rejected" if is_unfeasible and is_finished else "sent"
        for (is_unfeasible, _price), is_selected, is_finished in zip(
            verdicts, selected, finished, strict=True
        )
    ]
    origins = [f"consul-investment:{number}" for number in sheet.ids()]
    unselected = _("It was not selected for the ballot.") if as_projects else ""
    for row in rows_of(
        line=sheet.lines,
        origin=origins,
        proposal=origins,
        title=sheet.column(*TITLE),
        text=[plain_text(html) for html in sheet.column(*_DESCRIPTION)],
        district=sheet.column("scope of operation", "ambito de actuacion"),
        supports=sheet.counts("supports", "apoyos"),
        cost=sheet.amounts([price for _is_unfeasible, price in verdicts]),
        standing=standings,
        created_at=_dates(sheet),
        left_out=["" if is_selected else unselected for is_selected in selected],
    ):
        yield Item(**row)


def _verdict(line: int, text: str) -> tuple[bool, str]:
    """Whether it is unfeasible, and the price in “Feasible (€12,000)”."""
    words, _bracket, price = text.partition("(")
    verdict = plain_words(words)
    if verdict and verdict not in _VERDICTS:
        raise InputError(
            _("“%(text)s” is not Feasible, Unfeasible or Undecided."), text=excerpt(text), line=line
        )
    return verdict in ("unfeasible", "inviable"), re.sub(r"\)$", "", price).strip()


def _dates(sheet: Sheet) -> list[datetime | None]:
    spanish = ("fecha de creacion", "creado el")
    return sheet.dates("created at", *spanish, day_first=sheet.has(*spanish))
