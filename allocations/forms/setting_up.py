"""The organiser's forms."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from allocations.actions import setting_up
from allocations.engine.files import MAX_BYTES
from allocations.engine.problem import Problem
from allocations.engine.reading import LONGEST_NAME, clean_settings
from allocations.engine.sheets import Json, Sheet
from allocations.forms.rows import Rows, as_json, field_for
from allocations.models import Allocation, new_key
from foundation.access.invitees import read_invitees
from foundation.fields import LimitedFileField
from foundation.tables import TABLE_SUFFIXES


class DetailsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    description = forms.CharField(
        label=_("A note for the people in it (optional)"),
        max_length=3000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, kind: type[Problem], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kind = kind
        for column in kind.settings:
            self.fields[column.name] = field_for(column, required=True, initial=column.default)

    @property
    def settings(self) -> Json:
        return clean_settings(self.kind, {k: as_json(v) for k, v in self.cleaned_data.items()})


class NewForm(DetailsForm):
    key = forms.RegexField(r"\A[0-9a-f]{12}\Z", initial=new_key, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["example"] = forms.BooleanField(
            label=_("Fill the lists with a made-up example, to try it out"), required=False
        )


class _ListForm(forms.Form):
    def offer_loss(self, allocation: Allocation, sheet: Sheet) -> None:
        columns = (column for other in allocation.declaration.sheets for column in other.columns)
        if allocation.data.get(sheet.name) and any(c.refers == sheet.name for c in columns):
            self.fields["may_lose"] = forms.BooleanField(
                label=_("Also remove wishes and rules about any name that I take out"),
                required=False,
            )


class TypedListForm(_ListForm):
    """A box for a list of people alone, and otherwise a row of fields for each row."""

    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, allocation: Allocation, sheet: Sheet, data: QueryDict | None) -> None:
        super().__init__(data, initial={"seen": setting_up.digest(allocation, sheet)})
        self.sheet, self.rows = sheet, None
        entered = allocation.data.get(sheet.name, [])
        if is_names_only(allocation, sheet):
            self.fields["names"] = _names_field(
                gettext("Names, one on each line"),
                "\n".join(row[sheet.columns[0].name] for row in entered),
            )
        else:
            self.rows = Rows(self, allocation, sheet, entered)
        self.offer_loss(allocation, sheet)

    def clean_names(self) -> object:
        return read_invitees(self.cleaned_data["names"])

    def clean(self) -> Json:
        people = self.cleaned_data.get("names", [])
        rows = [{self.sheet.columns[0].name: person.name} for person in people]
        return self.cleaned_data | {
            "rows": self.rows.read() if self.rows else rows,
            "emails": {person.name: person.email for person in people if person.email},
        }


def is_names_only(allocation: Allocation, sheet: Sheet) -> bool:
    return sheet is allocation.declaration.sheets[0] and len(sheet.columns) == 1


def _names_field(label: str, initial: str = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=gettext("An email address can follow a name: Ada Lee ada@example.org"),
        initial=initial,
        max_length=200_000,
        required=False,
        widget=forms.Textarea({"rows": 10}),
    )


class UploadForm(_ListForm):
    file = LimitedFileField(
        TABLE_SUFFIXES,
        MAX_BYTES,
        label=_("Spreadsheet"),
        help_text=_("CSV or XLSX. It takes the place of the whole list."),
        max_length=255,
        error_messages={"required": _("Choose a file.")},
    )

    def __init__(self, allocation: Allocation, sheet: Sheet, *args: Any) -> None:
        super().__init__(*args)
        self.offer_loss(allocation, sheet)


class AddressesForm(forms.Form):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["people"] = _names_field(
            gettext("Names and addresses, one person on each line")
        )

    def clean_people(self) -> dict[str, str]:
        people = read_invitees(self.cleaned_data["people"])
        if not (emails := {person.name: person.email for person in people if person.email}):
            raise forms.ValidationError(gettext("Put an email address after a name."))
        return emails


class PersonForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        help_text=_("To correct its spelling. They keep their link and their wishes."),
        max_length=LONGEST_NAME,
    )
    email = forms.EmailField(label=_("Email address (optional)"), max_length=254, required=False)
    renew = forms.BooleanField(label=_("Make a new link, and stop the old one"), required=False)
