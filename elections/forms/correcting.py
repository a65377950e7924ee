from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from elections.actions.correcting import Details
from elections.electorate.districts import home_districts
from elections.engine.rolls.reading import MAX_CELL, tidy
from elections.forms.voters import BirthDateForm
from elections.models import Voter


class CorrectionForm(BirthDateForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_CELL, required=False)
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_("If you change this, their old link stops working."),
        max_length=254,
        required=False,
    )
    address = forms.CharField(
        label=_("Postal address"),
        help_text=_("If you change this, their old code stops working."),
        max_length=8 * MAX_CELL,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    district = forms.CharField(label=_("District"), max_length=MAX_CELL, required=False)
    number = forms.CharField(
        label=_("Identity number"),
        help_text=_("We cannot show it. Leave this empty to keep the one that is saved."),
        max_length=100,
        required=False,
    )
    is_another = forms.BooleanField(
        label=_("I have checked that these are two different people"), required=False
    )
    issue = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, voter: Voter, data: QueryDict | None) -> None:
        shown = ["name", "email", "address", "district", "issue"]
        super().__init__(data, initial=forms.model_to_dict(voter, shown))
        if districts := home_districts(voter.election):
            self.fields["district"] = forms.ChoiceField(
                label=_("District"),
                choices=[("", _("Choose a district"))] + [(name, name) for name in districts],
            )

    def clean(self) -> dict[str, Any]:
        is_given = any(self.cleaned_data.get(part) for part in ("day", "month", "year"))
        return super().clean() if is_given else self.cleaned_data

    def details(self) -> Details:
        data = self.cleaned_data
        return Details(
            name=_line(data["name"]),
            email=data["email"].lower(),
            address="\n".join(filter(None, map(_line, data["address"].splitlines()))),
            district=_line(data["district"]),
            number=data["number"],
            born=data.get("born"),
        )


def _line(text: str) -> str:
    return " ".join(tidy(text).split())
