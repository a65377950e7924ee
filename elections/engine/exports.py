"""A counted contest as tables. Nothing here knows who voted, where they live or when."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, islice, pairwise
from typing import IO

from elections.engine.formats.pabulib.meta import escape_id
from elections.engine.money import to_decimal
from elections.engine.profile import Profile
from elections.engine.record.documents import Document
from elections.engine.record.outcome import pabulib_lines, require_listable, totals, verdict_of
from elections.engine.result import Count
from foundation.tables.writing import Cell, write_csv, write_xlsx

type Value = Cell | list[str] | list[int]
type Table = tuple[Sequence[str], Iterable[Sequence[Value]]]

_BLOCK = 10_000


@dataclass(frozen=True)
class Counted:
    settings: Document
    profile: Profile
    count: Count

    def cost(self, position: int) -> Decimal | None:
        for_seats = self.count.method.for_seats
        return None if for_seats else to_decimal(self.profile.options[position].cost)


def results(counted: Counted) -> Table:
    profile = counted.profile
    verdict = verdict_of(counted.settings["contest"], totals(profile)[1])
    if verdict:
        answers = zip(profile.options, profile.votes, strict=True)
        header = ["id", "title", "votes", "outcome"]
        return header, [[o.id, o.label, votes, verdict.outcome] for o, votes in answers]
    turns = {option: turn for turn, option in enumerate(counted.count.winners, 1)}
    rows: list[list[Value]] = []
    for c in sorted(range(len(profile.options)), key=lambda c: -profile.scores[c]):
        option = profile.options[c]
        tallies = [profile.votes[c], profile.scores[c], option.id in turns, turns.get(option.id)]
        rows.append([option.id, option.label, counted.cost(c), *tallies])
    return ["id", "title", "cost", "votes", "points", "won", "won_in_turn"], rows


def options(counted: Counted) -> Table:
    withdrawn = counted.count.method.withdrawn
    header = ["id", "title", "description", "cost", "categories", "district", "withdrawn"]
    return header, [
        [
            *(o["id"], o["title"], o["description"], counted.cost(c)),
            *(o["categories"], o["district"], o["id"] in withdrawn),
        ]
        for c, o in enumerate(counted.settings["contest"]["options"])
    ]


def ballots(counted: Counted) -> Table:
    require_listable(counted.profile.voters)
    with_points = counted.profile.has_points
    return ["ballot", "choices", *["points"] * with_points], _ballot_rows(counted.profile)


def _ballot_rows(profile: Profile) -> Iterator[list[Value]]:
    """Numbered in the profile's order, which follows the marks alone and so joins nothing."""
    ids, numbers, box = [option.id for option in profile.options], count(1), profile.ballots
    for first in range(0, len(box), _BLOCK):
        starts = box.starts[first : first + _BLOCK + 1]
        span = slice(starts[0], starts[-1])
        chosen, points = [ids[c] for c in box.choices[span].tolist()], box.points[span].tolist()
        spans = pairwise((starts - starts[0]).tolist())
        for (start, end), weight in zip(spans, box.weights[first:].flat, strict=False):
            marks = [chosen[start:end], *[points[start:end]] * profile.has_points]
            yield from ([number, *marks] for number in islice(numbers, int(weight)))


TABLES: dict[str, Callable[[Counted], Table]] = {
    "results": results,
    "options": options,
    "ballots": ballots,
}
PABULIB = "election.pb"
NAMES = (*(f"{table}.{kind}" for table in TABLES for kind in ("csv", "xlsx", "json")), PABULIB)


def write_export(name: str, counted: Counted, file: IO[bytes]) -> int:
    """Write one of `NAMES`, and return its number of rows."""
    if name == PABULIB:
        lines = pabulib_lines(counted.settings, counted.profile, counted.count)
        file.writelines(map(str.encode, lines))
        return counted.profile.voters
    table, kind = name.split(".")
    header, rows = TABLES[table](counted)
    if kind == "json":
        return _write_json(file, counted.settings, header, rows)
    if kind == "csv":
        return write_csv(file, header, _flat(rows))
    return write_xlsx(file, header, _flat(rows), table.title())


def _flat(rows: Iterable[Sequence[Value]]) -> Iterator[list[Cell]]:
    """A list goes in one cell. With no space, some spreadsheets would read “1,2” as a number."""
    spellings: dict[str | int, str] = {}

    def spelt(item: str | int) -> str:
        return spellings.get(item) or spellings.setdefault(item, escape_id(str(item)))

    for row in rows:
        yield [", ".join(map(spelt, cell)) if isinstance(cell, list) else cell for cell in row]


def _write_json(
    file: IO[bytes], settings: Document, header: Sequence[str], rows: Iterable[Sequence[Value]]
) -> int:
    encode = json.JSONEncoder(ensure_ascii=False, default=lambda money: format(money, "f")).encode
    contest = {key: value for key, value in settings["contest"].items() if key != "options"}
    about = f'"vote": {encode(settings["vote"])},\n"contest": {encode(contest)}'
    file.write(f'{{{about},\n"rows": ['.encode())
    written = 0
    for row in rows:
        text = encode(dict(zip(header, row, strict=True)))
        file.write(f"{',' if written else ''}\n{text}".encode())
        written += 1
    file.write(b"\n]}\n")
    return written
