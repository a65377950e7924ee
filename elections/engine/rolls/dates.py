"""Birth dates in any spelling. Whether the day or the month comes first is never guessed."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cache

from babel import Locale

from foundation.messages import InputError, _
from foundation.tables import plain_words
from foundation.tables.text import excerpt

ORDERS = ("dmy", "mdy", "ymd")
_LANGUAGES = "en pl de fr es it nl pt sv el ru uk"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii"
_FILLERS = {"st", "nd", "rd", "th", "of", "the", "de", "er", "r", "roku", "г", "года", "р"}
_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_EARLIEST = date(1900, 1, 1)

type Readings = dict[str, date]
"""The date under each order that makes sense of the text."""


class UnclearDatesError(InputError):
    """The column does not settle the order of day and month."""


def read_dates(lines: Mapping[str, int], today: date, order: str = "") -> dict[str, date]:
    """The date of each text that is one. `lines` gives the first line of each text in a column."""
    # Beside 850304, five digits are a date that has lost its zero, and not a count of days.
    counts_days = not any(re.fullmatch(r"\d{6}", text) for text in lines)
    readings = {text: found for text in lines if (found := _read(text, today, counts_days))}
    order = order or _settle(readings, lines)
    return {text: found[order] for text, found in readings.items() if order in found}


def _settle(readings: Mapping[str, Readings], lines: Mapping[str, int]) -> str:
    orders = ["dmy", "mdy"]
    if any(found.keys() == {"ymd"} for found in readings.values()):
        orders.append("ymd")
    for text, found in readings.items():
        orders = [order for order in orders if order in found]
        if not orders:
            raise UnclearDatesError(
                _("The date “%(date)s” is not in the same order as the dates above it."),
                date=excerpt(text),
                line=lines[text],
            )
    for text, found in readings.items():
        if len({found[order] for order in orders}) > 1:
            raise UnclearDatesError(
                _("In “%(date)s”, we cannot tell the day from the month."),
                date=excerpt(text),
                line=lines[text],
            )
    return orders[0]


def _read(text: str, today: date, counts_days: bool) -> Readings:
    text = _TIME.sub("", text[:80])
    if counts_days and (days := re.fullmatch(r"(\d{5})([.,]\d+)?", text)):
        born = _SPREADSHEET_EPOCH + timedelta(int(days[1]))
        return dict.fromkeys(ORDERS, born) if born <= today else {}
    words = [w for w in re.findall(r"\d+|[^\d ]+", plain_words(text)) if w not in _FILLERS]
    if len(words) == 4 and not words[0].isdecimal():  # A day of the week
        del words[0]
    if len(words) == 1 and words[0].isdecimal():
        words = _split_digits(words[0])
    if len(words) != 3:
        return {}
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) == 2:
        month = _months().get(next(word for word in words if not word.isdecimal()), 0)
        day, year = numbers[::-1] if int(numbers[0]) > 31 else numbers
        spellings = dict.fromkeys(ORDERS, (year, str(month), day))
    elif len(numbers) != 3:
        return {}
    elif len(words[0]) == 4:
        spellings = dict.fromkeys(ORDERS, (words[0], words[1], words[2]))
    else:
        a, b, c = words
        spellings = {"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}
    return {order: d for order, parts in spellings.items() if (d := birth_date(*parts, today))}


def _split_digits(digits: str) -> list[str]:
    if len(digits) == 8 and digits[:2] in ("19", "20") and int(digits[4:6]) <= 12:
        return [digits[:4], digits[4:6], digits[6:]]
    if 5 <= len(digits) <= 8:
        digits = digits.zfill(len(digits) + len(digits) % 2)
        return [digits[:2], digits[2:4], digits[4:]]
    return []


def birth_date(year: str, month: str, day: str, today: date) -> date | None:
    """A year of two digits is the latest that fits. Centuries are never compared."""
    if not year.isdecimal() or len(year) not in (2, 4) or len(day) > 2 or len(month) > 2:
        return None
    for century in (2000, 1900) if len(year) == 2 else (0,):
        try:
            born = date(century + int(year), int(month), int(day))
        except ValueError:
            continue
        if _EARLIEST <= born <= today:
            return born
    return None


def month_number(typed: str) -> str:
    return str(_months().get(plain_words(typed), typed))


@cache
def _months() -> dict[str, int]:
    months = {name: number for number, name in enumerate(_ROMAN.split(), 1)} | {"sept": 9}
    for language in _LANGUAGES.split():
        for widths in Locale(language).months.values():
            for width in ("wide", "abbreviated"):
                for number, name in widths[width].items():
                    months.setdefault(plain_words(name), number)
    return months
