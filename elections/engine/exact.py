"""Exact numbers: gmpy2's rationals inside a count, the standard `Fraction` outside."""

from fractions import Fraction
from typing import Any

from gmpy2 import mpq

type Rational = Any


def to_fraction(number: Rational) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))


# Through gmpy2, because Python refuses to print or parse integers of over 4,300 digits.
def to_text(number: Fraction | None) -> str | None:
    return None if number is None else str(mpq(number))


def from_text(text: str | None) -> Fraction | None:
    return None if text is None else to_fraction(mpq(text))
