"""One pass over a file's rows, into compact arrays: a series for each zone and measure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import batched
from math import nan

import numpy as np
from numpy.typing import NDArray

from comfort.engine.readings.doubts import Faults
from comfort.engine.readings.headings import Column, Layout
from comfort.engine.readings.stamps import read_stamp
from comfort.engine.readings.values import TEMPERATURE, read_value, unit_named
from foundation.messages import InputError, _
from foundation.tables import Row
from foundation.tables.reading import ragged_row
from foundation.tables.text import excerpt

MAX_VALUES = 16_000_000
MAX_SERIES = 3_000
MAX_DATES = 15_000

ENTRY = np.dtype(
    [
        ("line", "i4"),
        ("date", "i2"),
        ("seconds", "i4"),
        ("utc", "?"),
        ("value", "f4"),
        ("unit", "S1"),
    ]
)
_CELLS_AT_ONCE = 200_000


@dataclass
class Series:
    label: str
    heading: str
    quantity: int
    parts: list[NDArray[np.void]] = field(default_factory=list)
    faults: Faults = field(default_factory=Faults)


class Gathered:
    def __init__(self) -> None:
        self.series: dict[tuple[str, str, int], Series] = {}
        self.dates: dict[str, int] = {}
        """Each date as written, and its number in an entry."""
        self.first_lines: list[int] = []
        self.faults = Faults()
        self._values = 0
        self._stamp = lru_cache(maxsize=100_000)(read_stamp)
        self._readers = [lru_cache(20_000)(partial(read_value, quantity=n)) for n in range(3)]

    def take(self, sheet: str, name: str, layout: Layout, rows: Iterable[Row]) -> None:
        """`name` stands for the zone in a table that names none."""
        size = max(1, _CELLS_AT_ONCE // len(layout.header.cells))
        for batch in batched(rows, size):
            kept, entries = self._timed(layout, batch)
            self._values += len(kept) * len(layout.columns)
            groups: dict[str, list[int]] = {}
            for index, row in enumerate(kept):
                zone = name if layout.zone is None else row.cells[layout.zone]
                groups.setdefault(zone, []).append(index)
            for label, indices in groups.items():
                own = [kept[index] for index in indices]
                for column in layout.columns:
                    key = (sheet, column.label or label, column.position)
                    if key not in self.series:
                        self.series[key] = Series(key[1], column.heading, column.quantity)
                    self._fill(self.series[key], entries[indices], own, column, layout.unit)
                self._check_limits()

    def _check_limits(self) -> None:
        if self._values > MAX_VALUES:
            text = _("The file has more than %(most)s values. Split it into shorter periods.")
            raise InputError(text, most=MAX_VALUES)
        if len(self.series) > MAX_SERIES:
            text = _("The file has more than %(most)s pairs of a zone and a measure.")
            raise InputError(text, most=MAX_SERIES)

    def _timed(self, layout: Layout, rows: Sequence[Row]) -> tuple[list[Row], NDArray[np.void]]:
        width = len(layout.header.cells)
        places = [layout.date, layout.clock, layout.zone, layout.unit]
        needed = 1 + max(n or 0 for n in (*places, *(c.position for c in layout.columns)))
        kept, entries = [], []
        for row in rows:
            line, cells = row
            if len(cells) > width and any(cells[width:]):
                raise ragged_row(line, len(cells), width)
            if len(cells) < needed:
                self.faults.add(_("This row stops before the last column."), line)
                continue
            text = cells[layout.date]
            if layout.clock is not None:
                text = f"{text} {cells[layout.clock] or '?'}"
            if not (stamp := self._stamp(text)):
                if cells != layout.header.cells:  # Files joined end to end repeat it.
                    template = _("“%(text)s” is not a date and time that we can read.")
                    self.faults.add(template, line, text=excerpt(text))
                continue
            day, seconds, is_utc = stamp
            if day not in self.dates:
                if len(self.dates) == MAX_DATES:
                    raise InputError(_("The file has more than %(most)s dates."), most=MAX_DATES)
                self.dates[day] = len(self.dates)
                self.first_lines.append(line)
            if layout.offset is not None and not is_utc:
                seconds, is_utc = seconds - layout.offset, True
            kept.append(row)
            entries.append((line, self.dates[day], seconds, is_utc, nan, b""))
        return kept, np.array(entries, dtype=ENTRY)

    def _fill(
        self,
        series: Series,
        entries: NDArray[np.void],
        rows: Sequence[Row],
        column: Column,
        unit_column: int | None,
    ) -> None:
        read, values, units = self._readers[column.quantity], [], []
        for line, cells in rows:
            text = cells[column.position]
            if unit_column is not None and column.quantity == TEMPERATURE and not column.unit:
                found = read(text)
                if found and not found[1] and found[0] == found[0]:
                    unit = cells[unit_column]
                    text += unit_named(unit) or f" {unit}".rstrip()
            if not (found := read(text)):
                template = _("“%(text)s”, under “%(heading)s”, is not a number that we can read.")
                series.faults.add(
                    template, line, text=excerpt(text), heading=excerpt(column.heading)
                )
                found = nan, ""
            values.append(found[0])
            units.append(found[1] or column.unit)
        entries["value"], entries["unit"] = values, units
        series.parts.append(entries)
