"""The engine's sentences, in the reader's language and way of writing numbers."""

from collections.abc import Sequence
from fractions import Fraction

from babel.lists import format_list
from django.utils import translation

from elections import formatting
from explanations.engine.voice import Voice


class SiteVoice(Voice):
    def gettext(self, template: str) -> str:
        return translation.gettext(template)

    def ngettext(self, one: str, many: str, number: int) -> str:
        return translation.ngettext(one, many, number)

    def number(self, value: int | Fraction) -> str:
        return formatting.number(value)

    def money(self, amount: Fraction) -> str:
        return formatting.money(amount, self.currency)

    def percent(self, hundredths: int) -> str:
        return formatting.percent(hundredths / 100)

    def listing(self, items: Sequence[str]) -> str:
        return format_list(items, locale=formatting.reader_locale())
