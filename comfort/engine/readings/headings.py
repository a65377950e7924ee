"""Which columns hold the time, the zone and each measure."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from comfort.engine.readings.doubts import Doubts, as_typed
from comfort.engine.readings.stamps import offset_in, read_clock, read_stamp
from comfort.engine.readings.values import (
    CARBON_DIOXIDE,
    HUMIDITY,
    TEMPERATURE,
    read_value,
    unit_named,
    without_degrees,
)
from foundation.messages import InputError, Message, _
from foundation.tables import Row, plain_words
from foundation.tables.text import excerpt

_TIME = {"time", "date", "timestamp", "datetime", "at", "ts", "epoch", "unix", "datum", "zeit"}
_ZONE = ("zone", "room", "space", "location", "raum", "sensor", "logger", "device", "name")
_WORDS = {
    HUMIDITY: {"humidity", "rh", "hum", "humid", "humidite", "feuchte", "luftfeuchtigkeit"},
    CARBON_DIOXIDE: {"co2", "ppm", "carbon", "dioxide"},
    TEMPERATURE: {"temperature", "temp", "temperatur", "temperatura", "temperatuur"},
}
_FILLERS = {"air", "indoor", "inside", "room", "zone", "relative", "rel", "value", "pct", "percent"}
_DECIMAL_OR_DATE = re.compile(r"-?\d+[.,]\d+|\d+[-./]\d+[-./]\d+([ T].*)?")
KNOWN = {*_TIME, *_ZONE, "date time"}.union(*_WORDS.values())


@dataclass(frozen=True)
class Column:
    position: int
    heading: str
    quantity: int
    unit: str
    label: str
    """What the heading says besides the measure, which in a wide file is the zone."""
    is_named: bool
    """The heading says what is measured."""


@dataclass(frozen=True)
class Layout:
    header: Row
    date: int
    clock: int | None
    offset: int | None
    zone: int | None
    unit: int | None
    columns: list[Column]
    unused: list[str]


def find_table(top: Sequence[Row]) -> tuple[Row, int] | None:
    """The headings, and where the readings start: above the longest run of dated rows."""
    runs: dict[int, int] = {}
    longest, start = 0, 0
    for index, row in enumerate(top):
        dated = [column for column, cell in enumerate(row.cells) if read_stamp(cell)]
        runs = {column: runs.get(column, 0) + 1 for column in dated}
        for column, length in runs.items():
            first = index - length + 1
            if first and length > longest and _heads(top[first - 1], top[first], column):
                longest, start = length, first
        if longest >= 5:
            break
    if not longest:
        return None
    # A row or two without a date above the first good one are faults, not headings.
    while start > 1 and _holds_readings(top[start - 1]) and top[start - 2].filled > 1:
        start -= 1
    header = top[start - 1]
    units = [cell if cell.strip("-–—[]() ") else "" for cell in header.cells]  # A dash is none.
    if start > 1 and _are_units(units) and top[start - 2].filled > 1:
        names = top[start - 2]
        units += [""] * len(names.cells)
        cells = [f"{n} ({u})" if u else n for n, u in zip(names.cells, units, strict=False)]
        header = Row(names.line, cells)
    return header, start


def _heads(above: Row, row: Row, column: int) -> bool:
    if above.filled == 1 and above.cells[0]:  # A title, with the logger's details under it.
        return False
    is_a_number = row.cells[column].replace(".", "", 1).isdigit()  # Perhaps a serial number.
    return not is_a_number or any(_about_time(cell) for cell in above.cells[column : column + 1])


def _holds_readings(row: Row) -> bool:
    is_heading = any(plain_words(cell) in KNOWN for cell in row.cells)
    return not is_heading and any(_DECIMAL_OR_DATE.fullmatch(cell) for cell in row.cells)


def _are_units(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    units = sum(bool(unit_named(cell)) or cell.lower() in ("%", "%rh", "ppm") for cell in filled)
    return not filled or (units >= max(1, len(filled) - 2) and not cells[0].istitle())


def _about_time(heading: str) -> bool:
    return not _TIME.isdisjoint(plain_words(heading).split())


def lay_out(header: Row, sample: Sequence[Row], zones: Collection[str], doubts: Doubts) -> Layout:
    """`zones` holds the zones' names as `plain_words`."""
    headings = header.cells
    shown = {n: as_typed(excerpt(heading)) for n, heading in enumerate(headings)}
    below = {n: [c for row in sample for c in row.cells[n : n + 1] if c] for n in shown}

    def choose(key: str, text: str, among: Sequence[int]) -> int:
        if len(among) == 1:
            return among[0]
        return int(doubts.insist(key, Message(text), {str(n): shown[n] for n in among}))

    def is_dated(n: int) -> bool:
        return any(
            read_stamp(cell) and _heads(header, Row(0, [cell] * (n + 1)), n) for cell in below[n]
        )

    dates = [n for n in shown if is_dated(n)]
    if not dates:
        raise InputError(_("No column has dates."), line=header.line)
    date = choose("date", _("Which column says when each reading was taken?"), dates)
    # “21.30” is a time only under a heading that says so.
    clocks = [
        n
        for n in shown
        if any(read_clock(c) and (":" in c or _about_time(headings[n])) for c in below[n][:3])
    ]
    clock = None
    if clocks and all((read_stamp(cell) or ("", 0))[1] == 0 for cell in below[date]):
        clock = choose("time", _("Which column has the time of day?"), clocks)
    offset = offset_in(headings[date] + " " + ("" if clock is None else headings[clock]))

    rest = {n: plain_words(headings[n]) for n in shown if n not in (*dates, *clocks)}
    zone = _zone_column(rest, below, zones)
    unit = next((n for n, words in rest.items() if words in ("unit", "units")), None)
    described = [
        _describe(n, headings[n], zones)
        for n, words in rest.items()
        if n not in (zone, unit) and (words or "%" in headings[n])
    ]
    plain = [column for column in described if not column.label]
    if zone is None and not any(column.quantity == TEMPERATURE for column in plain):
        columns = [column for column in described if column.label]
    else:
        columns = []
        for quantity, text in enumerate(_WHICH):
            fitting = [column for column in plain if column.quantity == quantity]
            among = {c.position: c for c in [c for c in fitting if c.is_named] or fitting}
            if quantity == TEMPERATURE and not among:
                among = {
                    c.position: c
                    for c in described
                    if c.quantity == quantity
                    and any(read_value(cell, quantity) for cell in below[c.position])
                }
                if among:  # Even a single one may be a set-point, or the weather.
                    doubts.insist("column 0", Message(text), {str(n): shown[n] for n in among})
            if among:
                chosen = among[choose(f"column {quantity}", text, list(among))]
                columns.append(replace(chosen, label=""))
    if not any(column.quantity == TEMPERATURE for column in columns):
        raise InputError(_("No column has temperatures."), line=header.line)
    used = {column.position for column in columns}
    unused = [excerpt(column.heading) for column in described if column.position not in used]
    return Layout(header, date, clock, offset, zone, unit, columns, unused)


_WHICH = (
    _("Which column has the temperature of the room?"),
    _("Which column has the humidity?"),
    _("Which column has the carbon dioxide?"),
)


def _zone_column(
    headings: dict[int, str], below: dict[int, list[str]], zones: Collection[str]
) -> int | None:
    for word in _ZONE:
        for n, words in headings.items():
            if words in (word, f"{word} name", f"{word} id") and words not in zones:
                return n
    for n in headings:
        if any(plain_words(c) in zones and not read_value(c, TEMPERATURE) for c in below[n]):
            return n
    return None


def _describe(position: int, heading: str, zones: Collection[str]) -> Column:
    if plain_words(heading) in zones and not without_degrees(heading)[1]:
        return Column(position, heading, TEMPERATURE, "", heading, False)
    text, unit = without_degrees(re.sub(r"\(LGR S/N.*", "", heading))
    words = plain_words(text).split()
    named = [quantity for quantity, known in _WORDS.items() if known.intersection(words)]
    quantity = named[0] if named else HUMIDITY if "%" in text else TEMPERATURE
    left = [word for word in words if word not in _WORDS[quantity]]
    # The C of “temp_c” is a unit, but that of “Temp Lab C” is part of a name.
    ends_in_unit = named and len(words) > 1 and words[-1] in ("c", "f")
    if (
        ends_in_unit
        and not unit
        and words[-2] in _WORDS[TEMPERATURE]
        and " ".join(left) not in zones
    ):
        unit = left.pop().upper()
    while left and left[-1] in _FILLERS and " ".join(left) not in zones:
        left.pop()
    label = "" if left == ["t"] and "t" not in zones else " ".join(left)
    return Column(position, heading, quantity, unit, label, bool(named or unit))
