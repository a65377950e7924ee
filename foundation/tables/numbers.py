"""A column of numbers as people write them: 1234.5, 1.234,5, 1 234 or 45%."""

import re
from collections.abc import Sequence
from fractions import Fraction

from foundation.messages import InputError, _
from foundation.tables.money import readings
from foundation.tables.table import Number
from foundation.tables.text import excerpt

_DIGITS = re.compile("[0-9]{1,15}")
_SURELY_DECIMAL = re.compile(r"-?[0-9]{1,15}([.,])(?:[0-9]{1,2}|[0-9]{4,30})")

type _Readings = dict[str, float]
"""The value under each decimal mark that makes sense."""


def read_numbers(
    cells: Sequence[tuple[int, str]], name: str, least: float, most: float, *, whole: bool = False
) -> list[float]:
    """Read the column `name`, given as (line, text).

    “1.234” could be either of two numbers. The rest of the column, the range or being whole may
    settle which; otherwise it is refused.
    """
    read = [_readings(line, text) for line, text in cells]
    marks = {next(iter(ways)) for ways in read if len(ways) == 1}
    mark = marks.pop() if len(marks) == 1 else None
    numbers = []
    for (line, text), ways in zip(cells, read, strict=True):
        values = [ways[mark]] if mark in ways else ways.values()
        fitting = {v for v in values if least <= v <= most and (not whole or v.is_integer())}
        if not fitting:
            raise _misfit(text, name, line, least, most, whole)
        if len(fitting) > 1 and not whole:
            template = _(
                "“%(text)s” under “%(name)s” could mean %(whole)s, or a number with three decimal "
                "places. Leave out the mark between the thousands, or add a fourth decimal place."
            )
            thousands = int(max(fitting, key=abs))
            raise InputError(template, text=text, name=excerpt(name), whole=thousands, line=line)
        numbers.append(max(fitting, key=abs))  # A count of “12,000” is not 12.
    return numbers


def _readings(line: int, text: str) -> _Readings:
    if _DIGITS.fullmatch(text):
        return dict.fromkeys(".,", float(text))
    if decimal := _SURELY_DECIMAL.fullmatch(text):
        marks = ".," if isinstance(text, Number) else decimal[1]
        return dict.fromkeys(marks, float(text.replace(",", ".")))
    scale = Fraction(1, 100) if text.endswith("%") else 1
    try:
        ways, _has_currency = readings(line, text if scale == 1 else text[:-1])
    except InputError:
        return {}
    return {mark: float(value * scale) for mark, value in ways.items()}


def _misfit(text: str, name: str, line: int, least: float, most: float, whole: bool) -> InputError:
    template = (
        _("“%(text)s” under “%(name)s” is not a whole number from %(least)s to %(most)s.")
        if whole
        else _("“%(text)s” under “%(name)s” is not a number from %(least)s to %(most)s.")
    )
    ends = {"least": f"{least:,.15g}", "most": f"{most:,.15g}"}
    return InputError(template, text=excerpt(text), name=excerpt(name), line=line, **ends)
