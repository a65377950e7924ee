"""Amounts of money as people type them, read exactly."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from foundation.messages import InputError, _
from foundation.tables.table import Number
from foundation.tables.text import excerpt

MAX_DIGITS = 100

# Only what is surely a currency: “12k” or “3 mln” must not be read as 12 or 3.
CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥₹₽₴₺₩₪₦₫₱฿][A-Z]{0,2}|(?i:zł|zl|kč|kr|ft|s?fr|lei|лв|rs|euros?|dollars?|pounds?"
    r"|eur|usd|gbp|pln|chf|czk|huf|sek|nok|dkk|isk|ron|bgn|uah|try|cad|aud|nzd|jpy|cny|inr|brl"
    r"|mxn|ars|clp|cop|zar|krw|ils|sgd|hkd|twd|kes|ngn)\.?)"
)
AMOUNT = re.compile(
    rf"(?P<sign>[-+(]?) ?(?P<before>{CURRENCY})? ?(?P<inner>-?)"
    rf"(?P<digits>[.,]?[0-9](?:[0-9., ']*[0-9])?)(?:[eE](?P<power>[-+]?[0-9]{{1,2}}))?"
    rf"(?:[.,]-{{1,2}})? ?(?P<after>{CURRENCY})? ?(?P<last>[-)]?)"
)
SPELLINGS = str.maketrans({"’": "'", "−": "-", "–": "-"})


def read_amounts(cells: Sequence[tuple[int, str]]) -> list[Fraction]:
    """Read one column, given as (line, text).

    “1.234” could be either of two amounts. The rest of the column or a currency sign may settle
    which; otherwise it is refused.
    """
    parsed = [readings(line, text) for line, text in cells]
    marks = {next(iter(ways)) for ways, _sign in parsed if len(ways) == 1}
    if not marks:
        # Nobody writes “€1.234” or “12,000” with three decimal places in mind.
        marks = {
            max(ways, key=lambda mark: abs(ways[mark]))
            for ways, has_currency in parsed
            if _differ(ways) and (has_currency or all(v.denominator == 1 for v in ways.values()))
        }
    amounts = []
    for (line, text), (ways, has_currency) in zip(cells, parsed, strict=True):
        if not _differ(ways) or has_currency:
            amounts.append(max(ways.values(), key=abs))
        elif len(marks) == 1:
            amounts.append(ways[next(iter(marks))])
        else:
            whole = int(max(ways.values(), key=abs))
            raise InputError(
                _(
                    "“%(text)s” could mean %(whole)s, or an amount with three decimal places. "
                    "Write it without a mark between the thousands."
                ),
                text=excerpt(text),
                whole=whole,
                line=line,
            )
    return amounts


def _differ(ways: dict[str, Fraction]) -> bool:
    return len(set(ways.values())) > 1


def readings(line: int, text: str) -> tuple[dict[str, Fraction], bool]:
    """The amount under each decimal mark that makes sense, and whether it names a currency."""
    ways: dict[str, Fraction] = {}
    tidy = " ".join(unicodedata.normalize("NFKC", text).translate(SPELLINGS).split())
    match = AMOUNT.fullmatch(tidy) if len(tidy) <= MAX_DIGITS else None
    if match and isinstance(text, Number):
        return dict.fromkeys(".,", Fraction(text)), False
    if match:
        sign = -1 if {"-", "("} & {match["sign"], match["inner"], match["last"]} else 1
        for point, comma in (".,", ",."):
            grouped = rf"[1-9][0-9]{{0,2}}(?:[ '{comma}][0-9]{{2,3}})*[ '{comma}][0-9]{{3}}"
            if match["power"]:
                grouped = "[0-9]"
            if parts := re.fullmatch(rf"([0-9]*|{grouped})(?:[{point}]([0-9]+))?", match["digits"]):
                whole = re.sub("[^0-9]", "", parts[1]) or "0"
                ways[point] = sign * Fraction(f"{whole}.{parts[2] or 0}e{match['power'] or 0}")
    if not match or not ways:
        raise InputError(
            _("“%(text)s” is not an amount of money. Write it like 12000 or 12000.50."),
            text=excerpt(text),
            line=line,
        )
    return ways, bool(match["before"] or match["after"])
