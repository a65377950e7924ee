"""How sentences are spoken: the language, and the way numbers and money are written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from elections.engine.money import to_decimal

type Amount = Fraction | float


@dataclass(frozen=True)
class Voice:
    """British English. The site overrides the first six methods with the reader's language."""

    currency: str = ""

    def gettext(self, template: str) -> str:
        return template

    def ngettext(self, one: str, many: str, number: int) -> str:
        return one if number == 1 else many

    def number(self, value: int | Fraction) -> str:
        return f"{to_decimal(Fraction(value)):,f}"

    def money(self, amount: Fraction) -> str:
        whole, point, cents = self.number(amount).partition(".")
        return f"{whole}{point}{cents.ljust(2 * len(point), '0')} {self.currency}".strip()

    def percent(self, hundredths: int) -> str:
        return f"{hundredths}%"

    def listing(self, items: Sequence[str]) -> str:
        return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))

    def quoted(self, name: str) -> str:
        return self.gettext("“%(name)s”") % {"name": name}

    def votes(self, number: int) -> str:
        template = self.ngettext("%(number)s vote", "%(number)s votes", number)
        return template % {"number": self.number(number)}

    def points(self, number: int) -> str:
        template = self.ngettext("%(number)s point", "%(number)s points", number)
        return template % {"number": self.number(number)}

    def voters(self, number: int) -> str:
        template = self.ngettext("%(number)s voter", "%(number)s voters", number)
        return template % {"number": self.number(number)}

    def part(self, share: Amount) -> str:
        """Rounded down, so that what fell short is never shown as 100%."""
        return self.percent(math.floor(share * 100))


def rounded(amount: Amount, *, up: bool = False, apart_from: Amount | None = None) -> Fraction:
    """Whole from 100 on and to hundredths below, with more places if it would otherwise look the
    same as `apart_from`. What someone has goes down and what they need goes up, so that a
    shortfall is still one after rounding."""
    # A float that stands for a round amount may be a hair to either side of it.
    exact = amount if isinstance(amount, Fraction) else Fraction(f"{amount:.11g}")
    way = math.ceil if up else math.floor
    for places in range(0 if abs(exact) >= 100 else 2, 13, 2):
        shown = Fraction(way(exact * 10**places), 10**places)
        if shown == exact or shown not in (0, apart_from):
            break
    return shown
