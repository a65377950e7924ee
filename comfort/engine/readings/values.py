"""What is measured, in which unit, and which values are possible indoors."""

import re
from datetime import UTC, datetime
from math import nan
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

TEMPERATURE, HUMIDITY, CARBON_DIOXIDE = range(3)
POSSIBLE = ((-20, 60), (1, 100), (150, 50_000))
EARLIEST = datetime(1990, 1, 1, tzinfo=UTC)
UNITS = ("°C", "%", "ppm")

GAPS = {"", "-", "--", "---", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "no data"}
_DEGREES = re.compile(
    r"(?:[°º˚]\s?|(?<![a-z])deg(?:rees?)?[ ._]*)([cfk])(?![a-z])|[(\[]\s*([cfk])\s*[)\]]"
    r"|(?<![a-z])(celsius|centigrade|fahrenheit|kelvin)(?![a-z])"
)
_NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d\d?)?)\s*(\D*)", re.ASCII)
_THOUSANDS = re.compile(r"^([1-9]\d?)[., '’](\d{3})(?!\d)")
_SUFFIXES = {HUMIDITY: {"", "%", "%rh", "% rh"}, CARBON_DIOXIDE: {"", "ppm"}}


def without_degrees(text: str) -> tuple[str, str]:
    """The text in small letters without its unit of temperature, and C, F, K or nothing."""
    text = text.lower().replace("℃", "°c").replace("℉", "°f")
    if found := _DEGREES.search(text):
        return _DEGREES.sub(" ", text), (found[1] or found[2] or found[3])[0].upper()
    return text, ""


def unit_named(text: str) -> str | None:
    """C, F or K for a cell that holds only that, nothing for no unit, and None for another."""
    rest, unit = without_degrees(text)
    rest = rest.strip(" °()[]")
    if rest in ("c", "f", "k") and not unit:
        return rest.upper()
    return None if rest else unit


def read_value(text: str, quantity: int) -> tuple[float, str] | None:
    """The number, NaN for a gap, with any unit of temperature beside it. None if unreadable."""
    text = text.lower().replace("−", "-").replace("\xa0", " ").replace("\u202f", " ")
    if text in GAPS:
        return nan, ""
    if quantity == CARBON_DIOXIDE:
        # No air has 1.234 ppm, and no room is at 21,375 degrees: neither is ambiguous.
        text = _THOUSANDS.sub(r"\1\2", text)
    if not (found := _NUMBER.fullmatch(text)):
        return None
    number = float(found[1].replace(",", "."))
    if abs(number) > 1e30:
        return None
    if quantity != TEMPERATURE:
        return (number, "") if found[2] in _SUFFIXES[quantity] else None
    unit = unit_named(found[2])
    return None if unit is None else (number, unit)


def in_celsius[T: (float, "NDArray[np.float64]")](degrees: T, unit: str) -> T:
    if unit == "F":
        return (degrees - 32) / 1.8
    return degrees - 273.15 if unit == "K" else degrees
