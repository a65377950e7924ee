from collections.abc import Mapping
from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from comfort.crowds import Crowd
from comfort.engine.control.settings import Settings
from foundation.parameter_fields import field_for
from foundation.parameters import parameters_of

ASKED = ("people", "zones", "season", "days", "runs", "seed")


class SimulationForm(forms.Form):
    crowd = forms.ChoiceField(label=gettext_lazy("Whose wishes"), required=False)

    def __init__(self, data: QueryDict | None, crowds: Mapping[str, Crowd], chosen: str) -> None:
        super().__init__(data, initial={"crowd": chosen})
        crowd = cast(forms.ChoiceField, self.fields["crowd"])
        crowd.choices = [
            ("", gettext("Made-up people")),
            *((k, c.label) for k, c in crowds.items()),
        ]
        parameters = parameters_of(Settings)
        self.fields |= {name: field_for(parameters[name]) for name in ASKED}

    def settings(self) -> Settings:
        return Settings(**{k: v for k, v in self.cleaned_data.items() if k != "crowd"})
