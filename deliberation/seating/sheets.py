"""Each round's seating as it was, is or is planned, for pages, paper and files."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from deliberation.engine.groupings import repeats
from deliberation.models import Deliberation, Participant, Seat, Stage, TablePlan
from deliberation.seating import planning
from foundation.tables import plain_words

ZOOM_HEADINGS = ("Pre-assign Room Name", "Email Address")
ZOOM_ROOMS, ZOOM_PEOPLE = 100, 1000


class Table(NamedTuple):
    number: int
    people: list[Participant]
    gone: list[Participant]
    """They were here, and moved or left."""


@dataclass(frozen=True)
class Sheet:
    number: int
    stage: Stage
    tables: list[Table] = field(default_factory=list)
    is_outdated: bool = False

    @property
    def places(self) -> list[tuple[Participant, int]]:
        """Everyone with their table's number, by name."""
        places = ((person, table.number) for table in self.tables for person in table.people)
        return sorted(places, key=lambda place: _by_name(place[0]))

    @property
    def without_email(self) -> list[Participant]:
        return [person for person, _number in self.places if not _has_usable_email(person)]

    @property
    def has_emails(self) -> bool:
        return any(_has_usable_email(person) for table in self.tables for person in table.people)

    @property
    def is_too_big_for_zoom(self) -> bool:
        return len(self.tables) > ZOOM_ROOMS or len(self.places) > ZOOM_PEOPLE


class Card(NamedTuple):
    person: Participant
    tables: list[tuple[int, int | None]]
    """The number of each round, and of their table in it."""


def sheets_of(deliberation: Deliberation) -> list[Sheet]:
    people = {person.pk: person for person in deliberation.participants.filter(erased=False)}
    stages = planning.rounds_of(deliberation)
    plans = {p.stage_id: p for p in TablePlan.objects.filter(stage__in=stages, is_fixed=True)}
    tables: dict[int, dict[int, Table]] = defaultdict(dict)
    seats = Seat.objects.filter(stage__in=stages, participant__erased=False)
    columns = ("stage", "room__number", "participant", "given_up", "attended")
    for stage_id, number, pk, given_up, attended in seats.values_list(*columns):
        table = tables[stage_id].setdefault(number, Table(number, [], []))
        if pk in people and (attended or not given_up):
            (table.gone if given_up else table.people).append(people[pk])
    sheets = []
    for round_number, stage in enumerate(stages, 1):
        found, is_outdated = [table for _number, table in sorted(tables[stage.pk].items())], False
        if stage.state == Stage.State.WAITING and (plan := plans.get(stage.pk)):
            is_outdated = plan.basis != planning.basis(deliberation)
            found = [
                Table(number, [people[pk] for pk in ids if _is_in(people.get(pk))], [])
                for number, ids in enumerate(plan.groups, 1)
            ]
        for table in found:
            table.people.sort(key=_by_name)
            table.gone[:] = sorted(set(table.gone) - set(table.people), key=_by_name)
        sheets.append(Sheet(round_number, stage, found, is_outdated))
    return sheets


def repeated_meetings(sheets: list[Sheet]) -> int:
    return repeats([[[p.pk for p in table.people] for table in s.tables] for s in sheets])


def cards_of(sheets: list[Sheet]) -> list[Card]:
    rounds = {sheet.number: dict(sheet.places) for sheet in sheets if sheet.tables}
    people = sorted({person for places in rounds.values() for person in places}, key=_by_name)
    return [Card(p, [(n, places.get(p)) for n, places in rounds.items()]) for p in people]


def rows_of(sheet: Sheet) -> Iterator[tuple[int, int, str]]:
    for table in sheet.tables:
        for person in table.people:
            yield sheet.number, table.number, person.name


def zoom_csv(sheet: Sheet) -> bytes:
    """Read by a program, so it has no byte-order mark and is not translated."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(ZOOM_HEADINGS)
    for table in sheet.tables:
        for person in filter(_has_usable_email, table.people):
            writer.writerow([f"Room {table.number}", person.call_email])
    return text.getvalue().encode()


def _has_usable_email(person: Participant) -> bool:
    """Not one that a spreadsheet would run as a formula."""
    return person.call_email[:1].isalnum() or person.call_email.startswith("_")


def _is_in(person: Participant | None) -> bool:
    return person is not None and not person.has_left


def _by_name(person: Participant) -> tuple[str, int]:
    return plain_words(person.name), person.pk
