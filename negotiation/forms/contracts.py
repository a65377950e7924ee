from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from negotiation.engine.scenario import Domain, Outcome


class ContractTerms(forms.Form):
    rule = forms.ChoiceField(
        label=_("How the mediator chooses"),
        widget=forms.RadioSelect,
        initial="nash",
        choices=[
            ("nash", _("Good for both: the greatest product of gains (Nash). Best for most.")),
            ("kalai_smorodinsky", _("Both get equally near their best hope (Kalai–Smorodinsky).")),
            ("greatest_sum", _("The most points in total, even if one side gets few.")),
        ],
    )


class DealForm(forms.Form):
    """One level of each issue."""

    def __init__(self, domain: Domain, data: Any = None, start: Outcome | None = None) -> None:
        super().__init__(data, initial={f"level{n}": level for n, level in enumerate(start or ())})
        for number, issue in enumerate(domain.issues):
            self.fields[f"level{number}"] = forms.TypedChoiceField(
                label=issue.name, choices=list(enumerate(issue.levels)), coerce=int
            )

    @property
    def outcome(self) -> Outcome:
        return tuple(self.cleaned_data[name] for name in self.fields)
