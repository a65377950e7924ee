from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from elections.engine.formats.options import MAX_OPTION_FILE_BYTES, OptionRow
from elections.forms.fields import AmountField
from elections.models import Contest, Option
from foundation.fields import LimitedFileField
from foundation.tables import TABLE_SUFFIXES


class OptionForm(forms.Form):
    title = forms.CharField(
        label=_("Name"), max_length=500, error_messages={"required": _("Enter a name.")}
    )
    cost = AmountField(label=_("Cost"), error_messages={"required": _("Enter the cost.")})
    description = forms.CharField(
        label=_("Description (optional)"),
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    categories = forms.CharField(
        label=_("Categories (optional)"),
        help_text=_("Put commas between them, like “Parks, Children”."),
        max_length=500,
        required=False,
    )
    district = forms.CharField(
        label=_("District (optional)"),
        help_text=_("This helps voters find it. It does not change who may vote for it."),
        max_length=200,
        required=False,
    )

    def __init__(
        self, contest: Contest, data: QueryDict | None, option: Option | None = None
    ) -> None:
        super().__init__(data)
        if not contest.for_budget:
            del self.fields["cost"]
        if option:
            self.initial = {name: getattr(option, name) for name in self.fields}
            self.initial["categories"] = ", ".join(option.categories)

    def clean_categories(self) -> tuple[str, ...]:
        names = map(str.strip, self.cleaned_data["categories"].split(","))
        return tuple(dict.fromkeys(filter(None, names)))

    @property
    def row(self) -> OptionRow:
        return OptionRow(line=1, id="", **self.cleaned_data)


class OptionFileForm(forms.Form):
    file = LimitedFileField(
        TABLE_SUFFIXES,
        MAX_OPTION_FILE_BYTES,
        label=_("Spreadsheet (CSV or XLSX)"),
        error_messages={"required": _("Choose a file.")},
    )
