from fractions import Fraction

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from foundation.messages import InputError
from foundation.tables.money import read_amounts
from foundation.tables.table import Number


def amounts(*texts):
    return read_amounts(list(enumerate(texts, 2)))


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("12 000", "12000"),
        ("12.000,50", "12000.5"),
        ("12,000.50", "12000.5"),
        ("€12,000", "12000"),
        ("1.234 €", "1234"),
        ("12,000", "12000"),
        ("12'500.-", "12500"),
        ("1.234.567", "1234567"),
        ("12,34,567", "1234567"),
        ("12,5 zł", "12.5"),
        ("0.125", "0.125"),
        ("1.2E+04", "12000"),
        ("(500)", "-500"),
        ("−€5", "-5"),
        ("9007199254740993.01", "9007199254740993.01"),
        (Number("1.234"), "1.234"),
    ],
)
def test_money_is_read_as_people_type_it(text, amount):
    assert amounts(text) == [Fraction(amount)]


@given(
    st.decimals(0, 10**12, places=2),
    st.sampled_from(["en_GB", "de_DE", "fr_FR", "pl_PL", "de_CH", "nl_NL", "en_IN", "es_ES"]),
    st.sampled_from(["EUR", "PLN", "GBP", "CHF"]),
)
def test_money_formatted_for_any_locale_is_read_back(amount, locale, currency):
    assert amounts(format_currency(amount, currency, locale=locale)) == [Fraction(amount)]


@pytest.mark.parametrize(
    ("other", "amount"),
    [("7,50", "1234"), ("7.50", "1.234"), ("5.000", "1234"), ("1.000.000", "1234")],
)
def test_the_rest_of_the_column_settles_a_doubtful_mark(other, amount):
    assert amounts("1.234", other)[0] == Fraction(amount)


@pytest.mark.parametrize("others", [(), ("500",), ("7,50", "7.50"), (Number("7.5"),)])
def test_a_mark_that_nothing_settles_is_refused(others):
    with pytest.raises(InputError, match=r"Line 2: “1\.234” could mean 1234"):
        amounts("1.234", *others)


@pytest.mark.parametrize(
    "text", ["12k", "3 mln", "10-20", "1,2,3", "12 5", "NaN", "=1+1", "1e999999999", "9" * 500, ""]
)
def test_anything_else_is_not_an_amount(text):
    with pytest.raises(InputError, match=r"Line 2: .* not an amount"):
        amounts(text)
