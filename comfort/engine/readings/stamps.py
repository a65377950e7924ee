"""Dates and times as loggers spell them. Which number is the day is left to the whole file."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

ORDERS = ("dmy", "mdy", "ymd")
DAY = 86_400
EPOCH = date(1970, 1, 1).toordinal()

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_OFFSET = r"(?:utc|gmt|z)?\s?([-+])(\d\d?):?([0-5]\d)?|(utc|gmt|z)"
_CLOCK = re.compile(
    r"(\d\d?)[:.h]([0-5]\d)(?:[:.]([0-5]\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?m\.?)?"
    rf"\s?(?:{_OFFSET})?"
)
_STAMP = re.compile(r"(.{6,}?)(?:t|,?\s+(?:at\s)?|_)(\d\d?(?:[:h]\d\d|\.\d\d(?!\d)).*)")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_DATE = re.compile(r"(\d+|[a-z]+)[-/., ]+(\d+|[a-z]+)[-/., ]+(\d+)\.?")
_UNIX = re.compile(r"([12]\d{9})(?:\d{3}|\.\d+)?")

type Stamp = tuple[str, int, bool]
"""The date as written, seconds after its midnight, and whether they are in UTC."""


def read_stamp(text: str) -> Stamp | None:
    text = " ".join(text[:80].lower().split())
    if unix := _UNIX.fullmatch(text):
        days, seconds = divmod(int(unix[1]), DAY)
        return date.fromordinal(EPOCH + days).isoformat(), seconds, True
    found = _STAMP.fullmatch(text)
    # A spreadsheet keeps midnight as a bare date.
    day, clock = (found[1], read_clock(found[2])) if found else (text, (0, False))
    return (day, *clock) if clock and days_meant(day) else None


@lru_cache(maxsize=100_000)
def read_clock(text: str) -> tuple[int, bool] | None:
    if not (found := _CLOCK.fullmatch(text.lower())):
        return None
    hour, rest = int(found[1]), int(found[2]) * 60 + int(found[3] or 0)
    if found[4]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (found[4] == "p")
    offset = _offset(*found.groups()[4:7])
    if hour * 3600 + rest > DAY or abs(offset) > 14 * 3600:
        return None
    return hour * 3600 + rest - offset, bool(found[5] or found[8])


def offset_in(heading: str) -> int | None:
    """Seconds ahead of UTC, from a heading such as “Date Time, GMT+01:00”."""
    pattern = r"(?<![a-z])(?:utc|gmt)(?![a-z])(?:\s?([-+])\s?(\d\d?):?([0-5]\d)?)?"
    found = re.search(pattern, heading.lower().replace("−", "-"))
    return _offset(*found.groups()) if found else None


def _offset(sign: str | None, hours: str | None, minutes: str | None) -> int:
    return (int(hours or 0) * 3600 + int(minutes or 0) * 60) * (-1 if sign == "-" else 1)


@lru_cache(maxsize=20_000)
def days_meant(text: str) -> dict[str, int]:
    """Days since 1970, for each order in which the text is a date."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", _WEEKDAY.sub("", text))
    found = _DATE.fullmatch(text) or re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", text)
    if not found:
        return {}
    parts = found.groups()
    certain = ""
    if parts[0].isdigit() and len(parts[0]) == 4:
        certain = "ymd"
    elif parts[0].isalpha() or parts[1].isalpha():
        certain = "mdy" if parts[0].isalpha() else "dmy"
    meant = {}
    for order in ORDERS:
        named = dict(zip(certain or order, parts, strict=True))
        if len(named["y"]) in (2, 4):
            with suppress(ValueError, OverflowError):
                year = int(named["y"]) + 2000 * (len(named["y"]) == 2)
                meant[order] = date(year, _month(named["m"]), int(named["d"])).toordinal() - EPOCH
    return meant


def _month(text: str) -> int:
    named = (n for n, name in enumerate(_MONTHS, 1) if len(text) > 2 and name.startswith(text))
    return next(named, 0) or int(text)
