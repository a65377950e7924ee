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
    ("zone", "day", "shown"),
    [
        ("Europe/Warsaw", 24, "20:00 (Warsaw time, UTC+2)"),
        ("Europe/Warsaw", 25, "19:00 (Warsaw time, UTC+1)"),
        ("Europe/Dublin", 25, "18:00 (Dublin time, UTC+0)"),
        ("America/New_York", 25, "14:00 (New York time, UTC−4)"),
        ("Asia/Kathmandu", 25, "23:45 (Kathmandu time, UTC+5:45)"),
        ("UTC", 25, "18:00 (UTC)"),
    ],
)
def test_a_time_names_its_zone_as_it_is_on_that_day(zone, day, shown):
    when = datetime(2026, 10, day, 18, tzinfo=UTC)
    assert moment(when, ZoneInfo(zone)) == f"{day} October 2026 at {shown}"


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
