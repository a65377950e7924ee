"""What every picture is made of: bars on one scale, a line to reach, and a table of the figures.

Words are HTML, so that they wrap on a phone; only the bars are SVG.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from explanations.engine.voice import Amount

type Tone = Literal["own", "won", "spent", "spent-too", "plain", "gap"]

# In per cent of the width: a narrower piece would have no room for its number at 320 px.
NUMBERED_FROM = 6


@dataclass(frozen=True)
class Piece:
    amount: Amount
    tone: Tone
    label: str = ""
    """With a label, it is listed in the key under the bar."""
    shown: str = ""
    number: int | None = None


@dataclass(frozen=True)
class Bar:
    label: str
    shown: str
    pieces: Sequence[Piece]
    line: Amount | None = None
    stands_out: bool = False
    note: str = ""

    @property
    def key(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.label]


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    def labelled(self) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        """Each cell with its heading, for a phone, where rows become blocks."""
        for first, *cells in self.rows:
            yield first, list(zip(self.headings[1:], cells, strict=True))


@dataclass(frozen=True)
class Placed:
    piece: Piece
    start: str
    width: str
    middle: str
    """Empty where its number does not fit."""


@dataclass(frozen=True)
class Picture:
    title: str
    how_to_read: str
    bars: Sequence[Bar]
    table: Table
    line_means: str = ""

    def drawn(self) -> Iterator[tuple[Bar, list[Placed], str]]:
        """Each bar with its pieces and its line, placed in per cent of the width."""
        ends = [max(sum(float(p.amount) for p in bar.pieces), bar.line or 0) for bar in self.bars]
        scale = 100 / (float(max(ends, default=0)) or 1)
        for bar in self.bars:
            start, placed = 0.0, []
            for piece in bar.pieces:
                width = float(piece.amount) * scale
                if piece.tone != "gap" and width > 0:
                    fits = piece.number and width >= NUMBERED_FROM
                    middle = f"{start + width / 2:.2f}%" if fits else ""
                    placed.append(Placed(piece, f"{start:.2f}%", f"{max(width, 0.4):.2f}%", middle))
                start += width
            yield bar, placed, "" if bar.line is None else f"{float(bar.line) * scale:.2f}%"


def simple_bar(
    label: str, amount: Amount, shown: str, tone: Tone, line: Amount | None = None, note: str = ""
) -> Bar:
    return Bar(label, shown, [Piece(amount, tone)], line, tone == "own", note)


def table_of(bars: Sequence[Bar], *headings: str) -> Table:
    return Table(headings, [(bar.label, bar.shown) for bar in bars])


def numbered(items: Sequence[tuple[str, Amount, str]]) -> list[Piece]:
    """Pieces from (label, amount, shown), told apart by number as well as by shade."""
    return [
        Piece(amount, "spent" if number % 2 else "spent-too", label, shown, number)
        for number, (label, amount, shown) in enumerate(items, 1)
    ]
