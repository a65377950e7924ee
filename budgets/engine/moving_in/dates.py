"""Dates as the platforms write them, and as a spreadsheet saves them again."""

import re
from collections.abc import Sequence
from datetime import datetime

from foundation.messages import InputError, _
from foundation.tables.text import excerpt

_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})(?:[ T,]+(.+))?")
_CLOCK = re.compile(r"(\d{1,2})(:\d\d(?::\d\d(?:\.\d+)?)?) ?([AP]M)? ?(UTC|Z|[-+][\d:]{2,5})?")


def read_dates(cells: Sequence[tuple[int, str]], *, day_first: bool) -> list[datetime | None]:
    """One column. Unless `day_first` is known, the column must show what 01/02/2024 means."""
    found = [_NUMERIC.fullmatch(text) for _line, text in cells]
    year_last = [match for match in found if match and len(match[4]) == 4]
    days = any(int(match[1]) > 12 or match[2] == "." for match in year_last)
    months = any(int(match[3]) > 12 for match in year_last)
    order = days if days != months else (day_first or None)
    return [
        _read(line, text, match, order) if text else None
        for (line, text), match in zip(cells, found, strict=True)
    ]


def _read(line: int, text: str, match: re.Match[str] | None, day_first: bool | None) -> datetime:
    unclear = InputError(
        _("“%(text)s” is not a date that we can be sure of. Write it like 2024-05-31."),
        text=excerpt(text),
        line=line,
    )
    clock = _CLOCK.fullmatch((match[5] or "0:00").upper()) if match else None
    if not match or not clock:
        raise unclear
    year, month, day = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) < 4:
        if day_first is None and year != month:
            raise unclear
        year, month, day = (day, month, year) if day_first else (day, year, month)
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "PM") if clock[3] else int(clock[1])
    zone = (clock[4] or "").replace("UTC", "Z")
    if not 1990 <= year <= 2999:
        raise unclear
    try:
        return datetime.fromisoformat(f"{year}-{month:02}-{day:02}T{hour:02}{clock[2]}{zone}")
    except ValueError:
        raise unclear from None
