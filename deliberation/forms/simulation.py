from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from deliberation.engine.simulation.advice import title
from deliberation.engine.simulation.settings import (
    FROM_POLL,
    GROUPINGS,
    PARAMETERS,
    RULES,
    Settings,
    conflicts,
)
from elections.forms.fields import FormKeyField
from foundation.parameter_fields import field_for

MEETING = ("voters", "minority_share", "candidates", "seats", "groups", "rounds")
COMPARING = ("groupings", "rules", "runs", "title")


class SimulationForm(forms.Form):
    key = FormKeyField()
    title = forms.CharField(label=gettext_lazy("Name (optional)"), max_length=100, required=False)

    def __init__(self, data: QueryDict | None, values: Mapping[str, Any], from_poll: bool) -> None:
        """`values` has every setting. Those that a poll decides get no field."""
        super().__init__(data, initial=dict(values))
        for name, about in PARAMETERS.items():
            if not (from_poll and name in FROM_POLL):
                self.fields[name] = field_for(about)
        formats = {name: title(name) for name in GROUPINGS}
        self.fields["groupings"] = _ticks(gettext("Formats to compare"), formats)
        self.fields["rules"] = _ticks(gettext("Voting rules to compare"), RULES)

    def clean(self) -> None:
        for name, problem in conflicts(self._values()).items() if not self.errors else ():
            self.add_error(name, problem.render(gettext))

    def settings(self) -> Settings:
        return Settings(**self._values())

    def meeting(self) -> list[forms.BoundField]:
        return [self[name] for name in MEETING if name in self.fields]

    def comparing(self) -> list[forms.BoundField]:
        return [self[name] for name in COMPARING]

    def model(self) -> list[forms.BoundField]:
        return [f for f in self.visible_fields() if f.name not in (*MEETING, *COMPARING)]

    def model_needs_mending(self) -> bool:
        return any(field.errors for field in self.model())

    def _values(self) -> dict[str, Any]:
        return {name: self.cleaned_data.get(name, usual) for name, usual in self.initial.items()}


def _ticks(label: str, titles: Mapping[str, str]) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices=[(name, gettext(words)) for name, words in titles.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext("Tick at least one.")},
    )
