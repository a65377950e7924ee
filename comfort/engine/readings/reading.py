"""From a logger's file to each zone's readings. Nothing that is unclear is guessed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain, islice
from pathlib import PurePath
from typing import BinaryIO
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from comfort.engine.readings import headings
from comfort.engine.readings.doubts import LEAVE_OUT, Doubts, Faults, as_typed
from comfort.engine.readings.gathering import Gathered, Series
from comfort.engine.readings.placing import Placing, merge
from comfort.engine.readings.stamps import EPOCH, ORDERS, days_meant
from comfort.engine.readings.values import TEMPERATURE
from foundation.messages import InputError, Message, _
from foundation.tables import TABLE_SUFFIXES, Row, plain_words
from foundation.tables.delimited import stream_delimited
from foundation.tables.text import check_size, excerpt

MAX_ROWS = 6_000_000
MAX_UNKNOWN_ZONES = 100
_ROWS_SEARCHED = 100
_ORDER_NAMES = {
    "dmy": _("Day first: %(date)s"),
    "mdy": _("Month first: %(date)s"),
    "ymd": _("Year first: %(date)s"),
}


@dataclass(frozen=True)
class Log:
    zones: dict[str, NDArray[np.float64]]
    """Rows of seconds since 1970, °C, % and ppm, oldest first. NaN is a missing measure."""
    notes: list[Message]


def read_log(
    file: BinaryIO,
    filename: str,
    zones: Mapping[str, str],
    clock: ZoneInfo,
    now: datetime,
    answers: Mapping[str, str],
) -> Log:
    """`zones` gives each zone's name by its key. Raises `Unclear` until `answers` are enough."""
    doubts, notes = Doubts(answers), list[Message]()
    keys = {plain_words(name): key for key, name in zones.items()} | {key: key for key in zones}
    gathered = _gather(file, filename, keys, doubts, notes)
    by_zone = _match_zones(gathered, zones, keys, doubts, notes)
    days = _settle_dates(gathered, doubts)
    unit = _settle_unit(list(chain(*by_zone.values())), doubts)
    doubts.settle()

    faults = gathered.faults
    placing = Placing(days, unit, clock, now, doubts, faults)
    placing.settle_clock(chain(*by_zone.values()))
    doubts.settle()
    found = {
        key: merge([placing.place(one) for one in own], faults) for key, own in by_zone.items()
    }
    found = {key: rows for key, rows in found.items() if len(rows)}
    if not found:
        raise faults.named[0] if faults.named else InputError(_("The file has no temperatures."))
    doubts.ask_about(faults)
    doubts.settle()
    return Log(found, notes + _left_out(faults, placing))


def _left_out(faults: Faults, placing: Placing) -> list[Message]:
    counts = {
        _("Values or rows left out because they cannot be right: %(count)s."): faults.count,
        _("Values left out from when the clocks changed: %(count)s."): placing.unplaced,
    }
    return [Message(text, {"count": count}) for text, count in counts.items() if count]


def _sheets(file: BinaryIO, filename: str) -> Iterator[tuple[str, Iterator[Row]]]:
    suffix = PurePath(filename).suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise InputError(_("We cannot read this kind of file. Save the table as CSV or XLSX."))
    if suffix == ".xlsx":
        from foundation.tables.workbook import stream_sheets

        data = file.read()
        check_size(len(data))
        yield from stream_sheets(data)
    else:
        yield "", stream_delimited(file, headings.KNOWN, MAX_ROWS)


def _gather(
    file: BinaryIO, filename: str, keys: Mapping[str, str], doubts: Doubts, notes: list[Message]
) -> Gathered:
    gathered, stem, has_table = Gathered(), PurePath(filename).stem, False
    for sheet, all_rows in _sheets(file, filename):
        rows = (row for row in all_rows if any(row.cells))
        top = list(islice(rows, _ROWS_SEARCHED))
        if not (table := headings.find_table(top)):
            if top:
                text = _("The sheet “%(name)s” has no readings, and was left out.")
                notes.append(Message(text, {"name": excerpt(sheet)}))
            continue
        header, start = table
        layout = headings.lay_out(header, top[start:], keys, doubts)
        if layout.unused:
            text = _("These columns were left out: %(names)s.")
            notes.append(Message(text, {"names": ", ".join(layout.unused[:20])}))
        gathered.take(sheet, sheet or stem, layout, chain(top[start:], rows))
        has_table = True
    if not has_table:
        raise InputError(
            _(
                "We found no readings. The file needs a row of headings, and under it rows that "
                "each have a date and time, such as 2025-01-31 14:30, and a temperature."
            )
        )
    return gathered


def _match_zones(
    gathered: Gathered,
    zones: Mapping[str, str],
    keys: Mapping[str, str],
    doubts: Doubts,
    notes: list[Message],
) -> dict[str, list[Series]]:
    choices = {key: as_typed(name) for key, name in zones.items()}
    choices[LEAVE_OUT] = Message(_("None: leave it out"))
    by_zone: dict[str, list[Series]] = {}
    for series in gathered.series.values():
        words, name = plain_words(series.label), {"name": excerpt(series.label)}
        text = _("Which zone is “%(name)s”?") if words else _("Which zone are rows with no zone?")
        key = keys.get(words) or doubts.ask(f"zone {words[:100]}", Message(text, name), choices)
        if key == LEAVE_OUT:
            note = Message(_("“%(name)s” was left out."), name)
            notes += [note] * (note not in notes)
        elif key:
            by_zone.setdefault(key, []).append(series)
    if len(doubts.open) > MAX_UNKNOWN_ZONES:
        raise InputError(
            _("The file names more than %(most)s zones that the building lacks. Add them first."),
            most=MAX_UNKNOWN_ZONES,
        )
    return by_zone


def _settle_dates(gathered: Gathered, doubts: Doubts) -> NDArray[np.int64]:
    """Days since 1970, by a date's number. One order must fit the whole file."""
    fitting: dict[str, list[int]] = {order: [] for order in ORDERS}
    for text, line in zip(gathered.dates, gathered.first_lines, strict=True):
        meant = days_meant(text)
        fitting = {order: days for order, days in fitting.items() if order in meant}
        if not fitting:
            raise InputError(
                _("“%(text)s” has its day and month in another order than the dates above it."),
                text=excerpt(text),
                line=line,
            )
        for order, days in fitting.items():
            days.append(meant[order])
    chosen = next(iter(fitting))
    for text, *ways in zip(gathered.dates, *fitting.values(), strict=True):
        if len(set(ways)) > 1:
            choices = {
                order: Message(_ORDER_NAMES[order], {"date": _spelt(day)})
                for order, day in zip(fitting, ways, strict=True)
            }
            question = Message(_("Which date is “%(text)s”?"), {"text": excerpt(text)})
            chosen = doubts.ask("order", question, choices) or chosen
            break
    return np.array(fitting[chosen], dtype=np.int64)


def _spelt(day: int) -> str:
    meant = date.fromordinal(EPOCH + day)
    return f"{meant.day} {meant:%B %Y}"


def _settle_unit(all_series: list[Series], doubts: Doubts) -> str:
    """The unit of the temperatures that state none."""
    for series in (one for one in all_series if one.quantity == TEMPERATURE):
        for part in series.parts:
            bare = part[(part["unit"] == b"") & ~np.isnan(part["value"])]
            if len(bare):
                text = _("Line %(line)s has the temperature %(value)s, with no unit. Which is it?")
                values = {"line": int(bare["line"][0]), "value": f"{bare['value'][0]:g}"}
                choices = {"C": Message(_("Celsius (°C)")), "F": Message(_("Fahrenheit (°F)"))}
                return doubts.ask("unit", Message(text, values), choices) or ""
    return ""
