from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from elections.forms.fields import AmountField
from elections.models import Contest


def number_in(data: QueryDict, name: str) -> int:
    """An id or a version from a hidden field or a button. Nothing has the number 0."""
    text = data.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


class ProposalForm(forms.Form):
    title = forms.CharField(
        label=_("Short name"), max_length=200, error_messages={"required": _("Enter a name.")}
    )
    text = forms.CharField(
        label=_("Wording"),
        help_text=_("The report shows it with the groups’ own words, so people can compare."),
        max_length=10_000,
        widget=forms.Textarea({"rows": 8}),
        error_messages={"required": _("Enter the wording.")},
    )


class OntoBallotForm(forms.Form):
    shape = forms.ChoiceField(
        label=_("Put it on the ballot as"),
        choices=[
            ("option", _("An option, which competes with the others")),
            ("motion", _("A motion of its own, with for, against and abstain")),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose one.")},
    )
    cost = AmountField(label=_("Cost"), help_text=_("Only an option needs one."), required=False)

    def __init__(self, contest: Contest | None, data: QueryDict | None) -> None:
        super().__init__(data)
        if not (contest and contest.for_budget):
            del self.fields["cost"]
