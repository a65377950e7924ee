"""From what a form posts to a value."""

import math
from collections.abc import Mapping

from babel.numbers import NumberFormatError, parse_decimal
from django.utils.translation import get_language, to_locale

from foundation.messages import InputError, _
from studies.definition.variables import DECLINED, Value
from studies.questions import DECLINE

LARGEST = 10**15
"""Whole numbers up to here are exact as floats, in any spreadsheet."""


def picked(posted: str | None, offered: Mapping[str, Value], can_decline: bool = False) -> Value:
    if not posted:
        return None
    if can_decline and posted == DECLINE:
        return DECLINED
    if posted not in offered:
        raise InputError(_("Choose one of the answers shown."))
    return offered[posted]


def typed_number(typed: str | None) -> int | float | None:
    """As the page's language writes numbers. In English “1,500” is read, and “1,5” refused."""
    typed = (typed or "").strip().replace("−", "-")
    if not typed:
        return None
    try:
        number = float(parse_decimal(typed[:100], to_locale(get_language() or "en"), strict=True))
    except (NumberFormatError, ArithmeticError, ValueError):
        number = math.nan
    if math.isnan(number):
        raise InputError(_("Enter a number in digits, such as 25 or 2.5."))
    if abs(number) > LARGEST or len(typed) > 100:
        raise InputError(_("This number is too long."))
    return tidy(number)


def tidy(number: float) -> int | float:
    return int(number) if number == int(number) else number


def check_range(number: float, least: float | None, most: float | None) -> None:
    if least is not None and number < least:
        raise InputError(_("Enter %(least)s or more."), least=tidy(least))
    if most is not None and number > most:
        raise InputError(_("Enter %(most)s or less."), most=tidy(most))
