"""Reading the ballots of a record. Checking writes them again, which catches any odd spelling."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice
from typing import IO
from urllib.parse import unquote

from elections.engine.record.documents import Difference
from foundation.messages import _
from foundation.tables.text import excerpt

type Row = tuple[str, dict[str, int]]

TRACKER = re.compile("[0-9a-f]{64}")


def _vote_lines(file: IO[bytes]) -> Iterator[str]:
    lines = dropwhile(lambda line: line != b"VOTES\n", file)
    return map(bytes.decode, islice(lines, 2, None))


def _rows(lines: Iterable[str]) -> Iterator[Row]:
    for tracker, vote, *rest in csv.reader(lines, delimiter=";"):
        ids = [unquote(name) for name in vote.split(",") if name]
        points = map(int, rest[0].split(",")) if rest and ids else [1] * len(ids)
        yield tracker, dict(zip(ids, points, strict=True))


def read_rows(ballots: bytes) -> Iterator[Row]:
    return _rows(_vote_lines(io.BytesIO(ballots)))


def in_tracker_order(rows: Iterable[Row]) -> Iterator[Row]:
    last = ""
    for tracker, marks in rows:
        if not TRACKER.fullmatch(tracker):
            raise Difference(_("“%(id)s” is not a tracker."), id=excerpt(tracker))
        if tracker <= last:
            raise Difference(_("The tracker %(id)s is repeated or out of order."), id=tracker)
        last = tracker
        yield tracker, marks


def find_ballot(file: IO[bytes], tracker: str) -> dict[str, int] | None:
    lines = (line for line in _vote_lines(file) if line.startswith(tracker + ";"))
    return next((marks for _tracker, marks in _rows(lines)), None)
