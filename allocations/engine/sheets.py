"""How a kind of problem declares its data. Forms, spreadsheets and JSON all follow from this."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

LARGEST = 10**9

type Json = dict[str, Any]


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    holds: Literal["name", "text", "number", "whole"] = "name"
    default: int | str | None = None
    """Stands for an empty cell. Without one, the cell must be filled."""
    low: int = 0
    high: int = LARGEST
    refers: str = ""
    """The sheet whose first column lists the names allowed here."""
    private: bool = False
    """Only the row's owner and the organiser may see it."""
    aliases: tuple[str, ...] = ()

    @property
    def numeric(self) -> bool:
        return self.holds in ("number", "whole")


@dataclass(frozen=True)
class Sheet:
    name: str
    title: str
    row: Callable[..., Any]
    """Makes a typed row from one value per column."""
    columns: tuple[Column, ...]
    key: int
    """No two rows are alike in this many first columns."""
    most: int
    owner: str = ""
    """The column that names the person whose own row this is."""
    required: bool = False
    implied: bool = False
    """Left empty, it is filled with the names that other sheets use."""
    hint: str = ""
    """For the organiser who fills it in."""


def plain_number(number: int | Fraction) -> int | str:
    """For JSON and for sentences, with nothing lost: every number here is a short decimal."""
    if number.denominator == 1:
        return int(number)
    return format(Decimal(number.numerator) / number.denominator, "f")
