"""Money, numbers and times as the reader writes them."""

import copy
import decimal
import re
from datetime import datetime
from fractions import Fraction
from functools import cache
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError, dates, numbers
from django.conf import settings
from django.utils.translation import get_language, gettext, to_locale

from elections.engine.money import to_decimal

# Babel rounds to the precision of the decimal context, which by default is 28 digits.
EXACT = decimal.Context(prec=1000)


@cache
def _locale(language: str) -> Locale:
    try:
        return Locale.parse(to_locale(language))
    except UnknownLocaleError:  # Django knows a few languages that Babel does not.
        return Locale.parse(to_locale(settings.LANGUAGE_CODE))


def reader_locale() -> Locale:
    return _locale(get_language() or settings.LANGUAGE_CODE)


def number(value: float | Fraction, places: int | None = None) -> str:
    exact = to_decimal(value) if isinstance(value, Fraction) else value
    pattern = None if places is None else "#,##0." + "0" * places
    with decimal.localcontext(EXACT):
        return numbers.format_decimal(
            exact, pattern, reader_locale(), decimal_quantization=places is not None
        )


def percent(share: float) -> str:
    """To a tenth near either end, so that nearly all or nearly none is not shown as all or none."""
    near_an_end = 0 < share < 0.01 or 0.99 < share < 1
    rounded = min(max(round(share, 3), 0.001), 0.999) if near_an_end else round(share, 2)
    return numbers.format_percent(rounded, locale=reader_locale(), decimal_quantization=False)


def money(amount: Fraction, currency: str) -> str:
    """Never rounded; a whole amount has no decimals."""
    if not currency:
        return number(Fraction(amount))
    locale = reader_locale()
    pattern = copy.copy(locale.currency_formats["standard"])
    whole = amount.denominator == 1
    if whole:
        pattern.frac_prec = (0, 0)
    with decimal.localcontext(EXACT):
        shown: str = pattern.apply(
            to_decimal(Fraction(amount)),
            locale,
            currency=currency,
            currency_digits=not whole,
            decimal_quantization=False,
        )
    # Babel leaves out the space that belongs between a currency's letters and the digits.
    return re.sub(r"(?<=[^\W\d])(?=\d)", "\N{NO-BREAK SPACE}", shown, count=1)


def moment(when: datetime, zone: ZoneInfo) -> str:
    """With the place and its offset on that day: Babel's zone name for Dublin's winter is wrong."""
    local, locale = when.astimezone(zone), reader_locale()
    offset = local.strftime("%:z").removesuffix(":00").replace("+0", "+").replace("-0", "−")
    place = gettext("%(city)s time, UTC%(offset)s") % {
        "city": dates.get_timezone_location(zone, locale, return_city=True),
        "offset": offset.replace("-", "−"),
    }
    return gettext("%(date)s at %(time)s (%(zone)s)") % {
        "date": dates.format_date(local, "long", locale),
        "time": dates.format_time(local, "short", zone, locale),
        "zone": "UTC" if zone.key == "UTC" else place,
    }
