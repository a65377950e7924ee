"""Rounds from a table with one approval a row: `round`, `voter`, `alternative` and maybe `weight`.

A row without an alternative is a voter who approves nothing. A row without a voter is an
alternative on offer.
"""

from __future__ import annotations

import io
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, islice
from operator import itemgetter
from pathlib import PurePath

import numpy as np

from elections.engine.sequential.rounds import Round
from elections.engine.sequential.sizes import check_counts, check_shapes
from foundation.messages import InputError, Message, _
from foundation.tables import Row, plain_words, read_table
from foundation.tables.delimited import stream_delimited, too_many_rows
from foundation.tables.money import read_amounts
from foundation.tables.reading import ragged_row
from foundation.tables.table import ROWS_SEARCHED, find_header, heading_key, is_total_label
from foundation.tables.text import count_lines, empty_file, excerpt

MAX_BYTES = 1_000_000_000
MAX_ROWS = 50_000_000
MAX_ROUNDS = 200_000
ROWS_BETWEEN_CHECKS = 250_000

REQUIRED = ("round", "voter", "alternative")
HEADINGS = {
    spelling: column
    for column, words in {
        "round": ("round",),
        "voter": ("voter", "member"),
        "alternative": ("alternative", "option"),
        "weight": ("weight",),
    }.items()
    for word in words
    for spelling in (word, f"{word}s", f"{word} id", f"{word} name")
}


@dataclass(frozen=True)
class ApprovalTable:
    names: tuple[str, ...]
    """Of the rounds, in order of first appearance."""
    rounds: tuple[Round, ...]
    weights: dict[str, Fraction]
    notes: tuple[Message, ...]


@dataclass
class _Marks:
    """One round's rows as numbers, with -1 for an empty cell."""

    alternatives: dict[str, int] = field(default_factory=lambda: {"": -1})
    chosen: array[int] = field(default_factory=lambda: array("i"))
    voters: array[int] = field(default_factory=lambda: array("i"))


class _Spellings(dict[str, str]):
    """Names that differ only in how accents or spaces are stored become the first."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, self._first.setdefault(_visible(name), name))


def _visible(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def read_approvals(data: bytes, filename: str, *, absences: bool = False) -> ApprovalTable:
    """With `absences`, a voter is absent from rounds where they have no row. Without, everyone
    is present throughout."""
    header, rows, notes = _open(data, filename)
    columns = _columns(header)
    pick, weight_at = itemgetter(*(columns[name] for name in REQUIRED)), columns.get("weight")
    width, headings = len(header.cells), pick(header.cells)
    needed = max(columns["round"], columns["voter"]) + 1
    marks: defaultdict[str, _Marks] = defaultdict(_Marks)
    numbers, spelt = {"": -1}, _Spellings()
    stated: dict[tuple[str, str], tuple[int, str]] = {}

    def check_size() -> None:
        offers = sum(len(each.alternatives) - 1 for each in marks.values())
        check_counts(voters=max(len(numbers) - 1, len(stated)), offers=offers)

    for count, (line, cells) in enumerate(rows, 1):
        if not count % ROWS_BETWEEN_CHECKS:
            check_size()
        if len(cells) != width:
            if any(cells[width:]) or (len(cells) < needed and any(cells)):
                raise ragged_row(line, len(cells), width)
            cells += [""] * (width - len(cells))
        name, voter, alternative = picked = pick(cells)
        if not (name and voter and alternative) or picked == headings:
            if picked == headings or not any(cells) or _is_total(cells):
                continue
            if not name or not (voter or alternative):
                template = _("This row needs a round, and a voter or an alternative.")
                raise InputError(template, line=line)
        round_, voter, alternative = marks[spelt[name]], spelt[voter], spelt[alternative]
        if len(marks) > MAX_ROUNDS:
            raise InputError(_("There are more than %(most)s rounds."), most=MAX_ROUNDS, line=line)
        offered = round_.alternatives
        round_.chosen.append(offered.setdefault(alternative, len(offered) - 1))
        round_.voters.append(numbers.setdefault(voter, len(numbers) - 1))
        if weight_at is not None and voter and cells[weight_at]:
            stated.setdefault((voter, cells[weight_at]), (line, cells[weight_at]))
    check_size()
    voters = tuple(numbers)[1:]
    if not voters:
        raise InputError(_("There are no approvals under the headings."))
    alternatives = dict.fromkeys(name for each in marks.values() for name in each.alternatives)
    notes += [*_lookalikes(marks), *_lookalikes(voters), *_lookalikes(alternatives)]
    rounds = tuple(_rounds(marks.values(), voters, absences))
    return ApprovalTable(tuple(marks), rounds, _weights(stated), tuple(notes))


def _open(data: bytes, filename: str) -> tuple[Row, Iterable[Row], list[Message]]:
    if PurePath(filename).suffix.lower() not in (".csv", ".tsv", ".txt"):
        table = read_table(data, filename, known=HEADINGS, pad_short_rows=True)
        return table.header, table.rows, list(table.notes)
    # A long series has tens of millions of rows, too many to hold as text.
    if count_lines(data) > MAX_ROWS:
        raise too_many_rows(MAX_ROWS)
    rows = stream_delimited(io.BytesIO(data), HEADINGS, MAX_ROWS)
    top = list(islice((row for row in rows if row.filled), ROWS_SEARCHED))
    if not top:
        raise empty_file()
    first = find_header(top, HEADINGS)
    return top[first], chain(top[first + 1 :], rows), []


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for position, heading in enumerate(header.cells):
        column = HEADINGS.get(heading_key(heading))
        if column and columns.setdefault(column, position) != position:
            raise InputError(
                _("The columns “%(one)s” and “%(other)s” mean the same. Keep only one."),
                one=excerpt(header.cells[columns[column]]),
                other=excerpt(heading),
                line=header.line,
            )
    for column in REQUIRED:
        if column not in columns:
            template = _(
                "There is no column “%(name)s”. The table needs round, voter and alternative."
            )
            raise InputError(template, name=column, line=header.line)
    return columns


def _is_total(cells: list[str]) -> bool:
    label, *figures = filter(None, cells)
    return is_total_label(label) and not any(map(str.isalpha, "".join(figures)))


def _lookalikes(names: Iterable[str]) -> list[Message]:
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(_loosely(name), name)) != name:
            template = _(
                "“%(one)s” and “%(other)s” are counted apart. If they are the same, spell them "
                "alike."
            )
            return [Message(template, {"one": excerpt(other), "other": excerpt(name)})]
    return []


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _alphabetical(name: str) -> tuple[str, str]:
    return plain_words(name), name


def _rounds(marks: Collection[_Marks], voters: tuple[str, ...], absences: bool) -> Iterator[Round]:
    check_shapes(
        (len(each.alternatives) - 1, len(set(each.voters) - {-1}) if absences else len(voters))
        for each in marks
    )
    for each in marks:
        chosen, seats = np.asarray(each.chosen), np.asarray(each.voters)
        chosen, seats = chosen[seats >= 0], seats[seats >= 0]
        present = voters
        if absences:
            numbers, seats = np.unique(seats, return_inverse=True)
            present = tuple(voters[number] for number in numbers.tolist())
        names = sorted(filter(None, each.alternatives), key=_alphabetical)
        approves = np.zeros((len(names), len(present)), dtype=np.bool_)
        approves[chosen[chosen >= 0], seats[chosen >= 0]] = True
        yield Round(tuple(names), present, approves[[each.alternatives[name] for name in names]])


def _weights(stated: dict[tuple[str, str], tuple[int, str]]) -> dict[str, Fraction]:
    try:
        amounts = read_amounts(list(stated.values()))
    except InputError as error:
        raise _bad_weight(error.cause.values["text"], error.line) from None
    weights: dict[str, Fraction] = {}
    for ((voter, text), (line, _cell)), weight in zip(stated.items(), amounts, strict=True):
        if weight <= 0:
            raise _bad_weight(text, line)
        if weights.setdefault(voter, weight) != weight:
            template = _("“%(voter)s” has another weight on an earlier line. Give them one.")
            raise InputError(template, voter=excerpt(voter), line=line)
    return weights


def _bad_weight(text: object, line: int | None) -> InputError:
    template = _(
        "“%(text)s” is not clearly a weight. Write a number above zero, like 1200, 1.5 or 1.1250."
    )
    return InputError(template, text=excerpt(text), line=line)
