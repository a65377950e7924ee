"""A table of text, and how its heading row is found."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from foundation.messages import Message

ROWS_SEARCHED = 40
"""The headings must be among this many rows that are not empty."""

TOTALS = {"total", "totals", "grand total", "sum", "razem", "suma", "summe", "gesamt", "totaal"}


class Number(str):
    """A cell that a spreadsheet stored as a number, so its point is surely a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Table:
    """Every row has one trimmed cell per heading, and no row is empty."""

    header: Row
    rows: list[Row]
    blank_rows: int = 0
    """How many rows between those in `rows` had separators but no text."""
    notes: tuple[Message, ...] = ()


def plain_words(text: str) -> str:
    """Text without case, accents or punctuation: “Coût_total:” gives “cout total”."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", letters)))


def heading_key(heading: str) -> str:
    """A heading's plain words without any unit in brackets, as in “Cost (EUR)”."""
    return plain_words(re.split(r"[(\[]", heading[:200], maxsplit=1)[0])


def is_total_label(cell: str) -> bool:
    return heading_key(cell) in TOTALS


def known_headings(row: Row, known: Collection[str]) -> int:
    return sum(heading_key(cell) in known for cell in row.cells if cell) if known else 0


def find_header(rows: Sequence[Row], known: Collection[str]) -> int:
    """The position of the heading row, below any title or remarks."""
    top = [row for row in rows[:ROWS_SEARCHED] if row.filled]
    best = max(top, key=lambda row: (known_headings(row, known), row.filled))
    if known_headings(best, known):
        # A list of names may be titled “Candidates” above its heading “Name”.
        rest = top[top.index(best) + 1 :][:1]
        titled = best.filled == 1 and rest and known_headings(rest[0], known)
        return rows.index(rest[0] if titled else best)
    # The second fullest, so that one row with stray cells cannot pass for the headings.
    usual = sorted(row.filled for row in top)[-2 if len(top) > 2 else -1]
    for row, below in pairwise(top):
        set_apart = below.line > row.line + 1 and below.filled > row.filled
        if row.filled * 2 > usual and not set_apart:
            return rows.index(row)
    return rows.index(best)
