"""Decidim's proposals, budget projects and accountability results.

Its exporter flattens nested values into headings such as `title/en` and `scope/name/ca`.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from budgets.engine.moving_in.items import Item
from budgets.engine.moving_in.markup import plain_text
from budgets.engine.moving_in.sheet import Sheet, rows_of
from foundation.messages import InputError, Message, _

_STANDINGS = {"accepted": "admitted", "rejected": "rejected", "withdrawn": "withdrawn"}
_UNDECIDED = {"", "evaluating", "not_answered"}


def proposals(sheet: Sheet, as_projects: bool, notes: list[Message]) -> Iterator[Item]:
    states = [state.lower() for state in sheet.column("state")]
    if own := sorted(set(states) - _UNDECIDED - set(_STANDINGS)):
        note = _("Proposals in these states will wait for review: %(states)s.")
        notes.append(Message(note, {"states": ", ".join(own[:10])}))
    standings = [
        "withdrawn" if is_withdrawn else _STANDINGS.get(state, "sent")
        for state, is_withdrawn in zip(states, sheet.flags("withdrawn"), strict=True)
    ]
    # The export also holds answers that were never published.
    reasons = [
        plain_text(answer) if standing in ("admitted", "rejected") else ""
        for answer, standing in zip(sheet.translated("answer"), standings, strict=True)
    ]
    amends = _("It is an amendment to another proposal.")
    for row in rows_of(
        **_common(sheet, "proposal", "body"),
        standing=standings,
        reason=reasons,
        cost=sheet.amounts(sheet.column("cost")),
        supports=sheet.counts("votes", "supports"),
        created_at=sheet.dates("published at", "created at"),
        left_out=[amends if is_amend else "" for is_amend in sheet.flags("is amend")],
    ):
        yield Item(**row)


def projects(sheet: Sheet, as_projects: bool, notes: list[Message]) -> Iterator[Item]:
    lost = [False] * len(sheet.lines)
    if as_projects and sheet.has("selected at"):
        lost = [not when for when in sheet.column("selected at")]
    elif as_projects:
        notes.append(Message(_("This file does not say who won. Every row is taken as a winner.")))
    related = sheet.column("related proposals")
    for row in rows_of(
        **_common(sheet, "project", "description"),
        cost=sheet.amounts(sheet.column("budget amount", "budget")),
        created_at=sheet.dates("created at"),
        proposal=[f"decidim-proposal:{ids}" if ids.isdecimal() else "" for ids in related],
        left_out=[_("It was not selected to be built.") if one else "" for one in lost],
    ):
        yield Item(**row, standing="admitted")


def results(sheet: Sheet, as_projects: bool, notes: list[Message]) -> Iterator[Item]:
    parents = set(sheet.counts("parent id"))
    groups = _("It only groups other results.")
    percents = sheet.numbers("progress", 0, 100)
    for row in rows_of(
        **_common(sheet, "result", "description"),
        progress=["built" if done == 100 else "building" if done else "" for done in percents],
        status=sheet.translated("status name"),
        reported_at=sheet.dates("updated at"),
        left_out=[groups if number in parents else "" for number in sheet.counts("id")],
    ):
        yield Item(**row)


def _common(sheet: Sheet, kind: str, text: str) -> dict[str, Sequence[Any]]:
    return {
        "line": sheet.lines,
        "origin": [f"decidim-{kind}:{number}" for number in sheet.ids()],
        "title": sheet.translated("title"),
        "text": [plain_text(html) for html in sheet.translated(text)],
        "category": sheet.translated("category name"),
        "district": sheet.translated("scope name"),
        "address": sheet.column("address"),
        "spot": list(_spots(sheet)),
    }


def _spots(sheet: Sheet) -> Iterator[tuple[float, float] | None]:
    north, east = sheet.numbers("latitude", -90, 90), sheet.numbers("longitude", -180, 180)
    for line, latitude, longitude in zip(sheet.lines, north, east, strict=True):
        if (latitude is None) != (longitude is None):
            raise InputError(_("Give both a latitude and a longitude, or neither."), line=line)
        is_given = latitude is not None and longitude is not None and (latitude or longitude)
        yield (latitude or 0, longitude or 0) if is_given else None
