from datetime import UTC, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings
from django.utils import translation

from elections.formatting import moment, money, percent


@pytest.mark.parametrize(
    ("language", "amount", "currency", "shown"),
    [
        ("en-gb", "1234", "GBP", "£1,234"),
        ("en-gb", "214386.4", "PLN", "PLN 214,386.40"),
        ("en-gb", "0.125", "EUR", "€0.125"),
        ("en-gb", "1234.5", "", "1,234.5"),
        ("en-gb", "1" + "0" * 29 + "1", "", "1" + ",000" * 9 + ",001"),
        ("de", "1234.5", "EUR", "1.234,50 €"),
        ("pl", "995079", "PLN", "995 079 zł"),
    ],
)
def test_money_is_exact_and_in_the_readers_locale(language, amount, currency, shown):
    with translation.override(language):
        assert money(Fraction(amount), currency).replace("\N{NO-BREAK SPACE}", " ") == shown


@pytest.mark.parametrize(
    ("day", "shown"),
    [
        (24, "24 October 2026 at 20:00 (Central European Summer Time)"),
        (25, "25 October 2026 at 19:00 (Central European Standard Time)"),
    ],
)
def test_a_time_names_the_zone_in_force_on_its_day(day, shown):
    assert moment(datetime(2026, 10, day, 18, tzinfo=UTC), ZoneInfo("Europe/Warsaw")) == shown


def test_nearly_all_is_not_shown_as_all():
    assert [percent(s) for s in (0, 1e-5, 0.456, 0.99999, 1)] == [
        "0%",
        "0.1%",
        "46%",
        "99.9%",
        "100%",
    ]


def test_every_language_that_a_browser_can_ask_for_formats():
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            assert money(Fraction(5), "EUR")
            assert moment(datetime(2026, 1, 1, tzinfo=UTC), ZoneInfo("Asia/Tokyo"))
