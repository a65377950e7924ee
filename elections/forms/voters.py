"""The roll, mail to it, the help desk, and a voter's identity."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from elections.engine.rolls.dates import birth_date, month_number
from elections.forms.codes import SECRET_INPUT, secret_field
from elections.forms.fields import FormKeyField
from elections.models import WaysIn
from foundation.fields import LimitedFileField
from foundation.tables import TABLE_SUFFIXES
from foundation.tables.text import MAX_FILE_BYTES


class RollForm(forms.Form):
    file = LimitedFileField(
        TABLE_SUFFIXES,
        MAX_FILE_BYTES,
        label=_("List of voters"),
        help_text=_("A CSV or XLSX file of up to 100 MB and 1,500,000 people."),
        error_messages={"required": _("Choose a file.")},
    )


class DateOrderForm(forms.Form):
    order = forms.ChoiceField(
        label=_("How does the file write 3 April 1985?"),
        choices=[
            ("dmy", _("Day first, like 03/04/1985")),
            ("mdy", _("Month first, like 04/03/1985")),
            ("ymd", _("Year first, like 85/04/03")),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose how the dates are written.")},
    )


class MailingForm(forms.Form):
    subject = forms.CharField(label=_("Subject"), max_length=200)
    text = forms.CharField(
        label=_("Message"),
        help_text=_("Write {name} where the voter’s name goes. We add their link below it."),
        max_length=5000,
        widget=forms.Textarea({"rows": 7}),
    )
    retry = forms.BooleanField(label=_("Also try the addresses that failed"), required=False)
    key = FormKeyField()


class LookUpForm(forms.Form):
    typed = forms.CharField(
        label=_("Code, name, email address or identity number"),
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        error_messages={"required": _("Enter something to look for.")},
    )


class HelpForm(forms.Form):
    voter = forms.IntegerField(min_value=1, max_value=2**62)
    issue = forms.IntegerField()
    secret = secret_field()


def _date_part(label: Any, most: int) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "inputmode": "numeric"})
    return forms.CharField(label=label, max_length=most, required=False, widget=widget)


class BirthDateForm(forms.Form):
    day = _date_part(_("Day"), 2)
    month = _date_part(_("Month"), 20)
    year = _date_part(_("Year"), 4)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        year, month, day = (data.get(part, "") for part in ("year", "month", "day"))
        data["born"] = birth_date(year, month_number(month), day, timezone.localdate())
        if data["born"] is None:
            self.add_error("day", _("Enter the date of birth, like 27 3 1958."))
        return data


class IdentityForm(BirthDateForm):
    number = forms.CharField(
        label=_("Your identity number"),
        help_text=_("Spaces and dashes do not matter."),
        max_length=100,
        widget=forms.TextInput(SECRET_INPUT),
        error_messages={"required": _("Enter your number.")},
    )
    field_order = ["number"]

    def __init__(self, ways: WaysIn, data: QueryDict | None) -> None:
        super().__init__(data)
        if ways.identity_label:
            self.fields["number"].label = ways.identity_label
