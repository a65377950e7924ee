"""Exact amounts, written as decimals."""

from decimal import Decimal
from fractions import Fraction

MAX_PLACES = 40


def to_decimal(amount: Fraction) -> Decimal:
    """The same amount with no digit lost; one that never ends is rounded after 40 places."""
    places = next((p for p in range(MAX_PLACES) if 10**p % amount.denominator == 0), MAX_PLACES)
    return Decimal(f"{round(amount * 10**places)}E-{places}")


def decimal_text(amount: Fraction) -> str:
    return format(to_decimal(amount), "f")
