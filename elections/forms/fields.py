"""Fields that several of the organiser's forms share."""

from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from babel.numbers import get_decimal_symbol
from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from elections.actions.public_acts import MAX_REASON
from elections.engine.money import decimal_text
from elections.engine.rules import Rule
from elections.formatting import reader_locale
from elections.models.election import KEY_PATTERN, new_key
from foundation.messages import InputError
from foundation.tables.money import read_amounts

MAX_COUNT = 1_000_000_000


class AmountField(forms.Field):
    """Money of more than nothing, read exactly."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    may_be_zero = False

    def prepare_value(self, value: Any) -> Any:
        return decimal_text(value) if isinstance(value, Fraction) else value

    def to_python(self, value: Any) -> Fraction | None:
        text = (value or "").strip()
        if not text:
            return None
        # A sample of how this reader writes decimals settles what “12,345” means.
        sample = f"0{get_decimal_symbol(reader_locale())}5"
        try:
            amount = read_amounts([(1, text), (1, sample)])[0]
        except InputError as error:
            raise forms.ValidationError(error.cause.render(gettext)) from None
        if amount < 0 or (amount == 0 and not self.may_be_zero):
            raise forms.ValidationError(gettext("Enter an amount of more than 0."))
        if (amount * 100).denominator != 1:
            raise forms.ValidationError(
                gettext("Use at most two decimal places, and no mark between the thousands.")
            )
        return amount


class WallTimeField(forms.Field):
    """A time as a clock shows it, to which the form adds a zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            when = datetime.fromisoformat(value)
        except ValueError:
            when = None
        if when is None or when.tzinfo or not 2000 <= when.year <= 2999:
            raise forms.ValidationError(gettext("Enter a date and a time, like 2030-05-31 18:00."))
        return when

    @staticmethod
    def in_zone(wall: datetime, zone: ZoneInfo) -> datetime:
        when = wall.replace(tzinfo=zone)
        if when.utcoffset() != when.replace(fold=1).utcoffset():
            raise forms.ValidationError(
                gettext(
                    "The clocks change then, so that time happens twice or not at all. "
                    "Choose another time."
                )
            )
        return when


class FormKeyField(forms.RegexField):
    """Made with the form, so that an action can tell when the same form is sent twice."""

    def __init__(self) -> None:
        super().__init__(f"^{KEY_PATTERN}$", initial=new_key, widget=forms.HiddenInput)


class ReasonField(forms.CharField):
    widget = forms.Textarea({"rows": 3})
    default_error_messages = {"required": gettext_lazy("Give a reason.")}

    def __init__(self, **kwargs: Any) -> None:
        public = gettext_lazy("Everyone can read this, and it cannot be changed. Name no voter.")
        kwargs.setdefault("help_text", public)
        super().__init__(max_length=MAX_REASON, **kwargs)


def described(title: object, summary: object, style: str = "") -> str:
    """The label of a radio button, with a line about it underneath."""
    label = '<span class="{}"><strong>{}</strong> <span class="hint choice__hint">{}</span></span>'
    return format_html(label, style, title, summary)


def rule_field(rules: Mapping[str, Rule]) -> forms.ChoiceField:
    """The stylesheet hides rules for ticks while a ballot of points or ranks is chosen."""
    return forms.ChoiceField(
        label=gettext("How the winners are picked"),
        widget=forms.RadioSelect,
        choices=[
            (
                name,
                described(
                    gettext(rule.title),
                    gettext(rule.summary),
                    "" if rule.takes_points else "for-ticks",
                ),
            )
            for name, rule in rules.items()
        ],
    )
