from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from comfort.crowds import Crowd
from comfort.engine.control.settings import ALL_SEASONS, RANGES, SEASONS, Settings


def _number(name: str, label: object, help_text: object = "") -> forms.IntegerField:
    least, most = RANGES[name]
    words: dict[str, Any] = {"label": label, "help_text": help_text}
    return forms.IntegerField(
        min_value=least, max_value=most, initial=getattr(Settings, name), **words
    )


class SimulationForm(forms.Form):
    crowd = forms.ChoiceField(label=gettext_lazy("Whose wishes"), required=False)
    people = _number("people", gettext_lazy("People in the office"))
    zones = _number("zones", gettext_lazy("Zones"))
    season = forms.ChoiceField(label=gettext_lazy("Season"))
    days = _number("days", gettext_lazy("Working days"))
    runs = _number(
        "runs",
        gettext_lazy("Runs"),
        gettext_lazy("Each run is a new office. More runs take longer, and give surer figures."),
    )
    seed = _number(
        "seed", gettext_lazy("Seed"), gettext_lazy("The same seed gives the same offices.")
    )

    def __init__(self, data: QueryDict | None, crowds: Mapping[str, Crowd], chosen: str) -> None:
        super().__init__(data, initial={"crowd": chosen})
        choices = {
            "crowd": {"": gettext("Made-up people")} | {k: c.label for k, c in crowds.items()},
            "season": {ALL_SEASONS: gettext("Each season in turn")}
            | {name: gettext(title) for name, title in SEASONS.items()},
        }
        for name, options in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = list(options.items())

    def settings(self) -> Settings:
        return Settings(**{k: v for k, v in self.cleaned_data.items() if k != "crowd"})
