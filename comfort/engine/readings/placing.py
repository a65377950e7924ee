"""Each series in UTC and °C, without what cannot be right, and a zone's series side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from comfort.engine.readings import clocks
from comfort.engine.readings.doubts import FAULTS_NAMED, Doubts, Faults
from comfort.engine.readings.gathering import Series
from comfort.engine.readings.stamps import DAY
from comfort.engine.readings.values import EARLIEST, POSSIBLE, TEMPERATURE, UNITS, in_celsius
from foundation.messages import Message, _
from foundation.tables.text import excerpt


class Placed(NamedTuple):
    quantity: int
    lines: NDArray[np.int32]
    moments: clocks.Seconds
    values: NDArray[np.float64]


@dataclass
class Placing:
    days: NDArray[np.int64]
    unit: str
    clock: ZoneInfo
    now: datetime
    doubts: Doubts
    faults: Faults
    offset: int | None = None
    """Seconds ahead of UTC, for a logger whose clock never changes."""
    unplaced: int = 0

    def settle_clock(self, all_series: Iterable[Series]) -> None:
        """Ask how the logger keeps time, if the file does not follow the local clocks."""
        for series in all_series:
            entries, wall, _has_value = self._on_the_wall(series, Faults())
            local = ~entries["utc"]
            unclear = clocks.to_utc(wall[local], self.clock)[1]
            unclear &= ~np.isnan(entries["value"][local])
            if unclear.any():
                self._ask(int(entries["line"][local][unclear][0]), int(wall[local][unclear][0]))
                return

    def _ask(self, line: int, wall: int) -> None:
        winter, summer = clocks.fixed_offsets(wall, self.clock)
        text = _(
            "Line %(line)s has the time %(time)s. The clocks changed then, so that time came twice "
            "or not at all, and the file does not show the change. How does the logger keep time?"
        )
        choices = {
            "local": Message(_("It follows the clocks: leave out the unclear readings")),
            "winter": Message(_("It stays on winter time all year")),
            "summer": Message(_("It stays on summer time all year")),
            "utc": Message(_("It keeps UTC")),
        }
        values = {"line": line, "time": f"{clocks.on_the_wall(wall):%Y-%m-%d %H:%M}"}
        answer = self.doubts.ask("clock", Message(text, values), choices)
        self.offset = {"winter": winter, "summer": summer, "utc": 0}.get(answer or "")

    def _on_the_wall(
        self, series: Series, faults: Faults
    ) -> tuple[NDArray[np.void], clocks.Seconds, NDArray[np.bool_]]:
        entries = np.concatenate(series.parts)
        wall = self.days[entries["date"]] * DAY + entries["seconds"]
        has_value = ~np.isnan(entries["value"])
        likely = (wall >= EARLIEST.timestamp()) & (wall <= self.now.timestamp() + DAY)
        if len(wrong := entries["line"][~likely & has_value]):
            faults.add(_("This date is in the future, or before 1990."), wrong[0], len(wrong))
        return entries[likely], wall[likely], has_value[likely]

    def place(self, series: Series) -> Placed:
        self.faults.absorb(series.faults)
        entries, moments, kept = self._on_the_wall(series, self.faults)
        series.parts.clear()
        local = ~entries["utc"]
        if self.offset is None:
            moments[local], unclear = clocks.to_utc(moments[local], self.clock)
            self.unplaced += int((unclear & kept[local]).sum())
            kept[local] &= ~unclear
        else:
            moments[local] -= self.offset

        values = entries["value"].astype(float)
        if series.quantity == TEMPERATURE:
            for written in np.unique(entries["unit"]):
                same = entries["unit"] == written
                values[same] = in_celsius(values[same], written.decode() or self.unit)
        values = values.round(3 if series.quantity == TEMPERATURE else 2)
        lowest, highest = POSSIBLE[series.quantity]
        impossible = kept & ((values < lowest) | (values > highest))
        for entry in entries[impossible][:FAULTS_NAMED]:
            self.faults.add(
                _(
                    "%(value)s, under “%(heading)s”, is not possible indoors. We take "
                    "%(lowest)s to %(highest)s %(unit)s."
                ),
                entry["line"],
                count=0,
                value=f"{entry['value']:g}",
                heading=excerpt(series.heading),
                lowest=lowest,
                highest=highest,
                unit=UNITS[series.quantity],
            )
        self.faults.count += int(impossible.sum())
        kept &= ~impossible
        return Placed(series.quantity, entries["line"][kept], moments[kept], values[kept])


def merge(placed: Sequence[Placed], faults: Faults) -> NDArray[np.float64]:
    """A row for each moment with a temperature."""
    times, temperatures = _once_each([one for one in placed if one.quantity == 0], faults)
    rows = np.full((len(times), 4), np.nan)
    rows[:, 0], rows[:, 1] = times, temperatures
    for quantity in (1, 2):
        moments, values = _once_each([one for one in placed if one.quantity == quantity], faults)
        _shared, here, there = np.intersect1d(times, moments, True, return_indices=True)
        rows[here, quantity + 1] = values[there]
    return rows


def _once_each(placed: list[Placed], faults: Faults) -> tuple[clocks.Seconds, NDArray[np.float64]]:
    """A repeat counts once. Values that contradict each other are all faults."""
    if not placed:
        return np.empty(0, np.int64), np.empty(0)
    lines = np.concatenate([one.lines for one in placed])
    values = np.concatenate([one.values for one in placed])
    moments, first, which = np.unique(
        np.concatenate([one.moments for one in placed]), return_index=True, return_inverse=True
    )
    clashing = np.flatnonzero(values != values[first][which])
    for row in clashing[:FAULTS_NAMED]:
        text = _("Line %(other)s gives another value for the same zone and time.")
        faults.add(text, lines[row], count=0, other=int(lines[first[which[row]]]))
    agreed = np.ones(len(moments), bool)
    agreed[which[clashing]] = False
    faults.count += int((~agreed[which]).sum())
    return moments[agreed], values[first][agreed]
