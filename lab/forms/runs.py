"""The form for a run, made from its model's parameters."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from elections.forms.fields import FormKeyField
from foundation.access.models import Membership
from foundation.messages import InputError
from foundation.parameter_fields import field_for
from foundation.parameters import parameters_of
from lab.engine.experiment import MOST_SWEEPS, REPEATS, SEED, sweep_values
from lab.engine.model import Model
from lab.forms.starting_points import StartingPoint
from lab.forms.tables import TablesForm, Uploads
from lab.showing.words import typed

# Before a parameter's name, which may be the same as one of the form's own.
SETTING = "set_"
SWEEPS = [(f"vary_{n}", f"values_{n}") for n in range(1, MOST_SWEEPS + 1)]


class RunForm(TablesForm):
    key = FormKeyField()
    title = forms.CharField(label=gettext_lazy("Name (optional)"), max_length=100, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        uploads: Uploads,
        member: Membership,
        model: Model[Any, Any],
        start: StartingPoint,
    ) -> None:
        super().__init__(data, uploads, member, model.name, start.tables_of)
        self._parameters = parameters_of(model.settings)
        self._sweeps: dict[str, list[Any]] = {}
        for name, parameter in self._parameters.items():
            self.fields[SETTING + name] = field_for(parameter)
        self._add_sweeps()
        self.fields |= {"repeats": field_for(REPEATS), "seed": field_for(SEED)}
        initial = {SETTING + name: value for name, value in start.settings.items()}
        for (vary, values), (name, listed) in zip(SWEEPS, start.sweeps.items(), strict=False):
            initial |= {vary: name, values: typed(listed)}
        own = {"repeats": start.repeats, "seed": start.seed, "title": start.title}
        self.initial = {**self.initial, **initial, **own}

    def clean(self) -> None:
        super().clean()
        for vary, values in SWEEPS:
            name, text = self.cleaned_data.get(vary), self.cleaned_data.get(values)
            if name in self._sweeps:
                self.add_error(vary, gettext("That setting varies already. Choose another."))
            elif name:
                self._read_sweep(name, text, values)
            elif text and vary not in self.errors:
                self.add_error(vary, gettext("Choose the setting that these values are for."))

    def asked(self) -> dict[str, Any]:
        """As `runs.start` takes it."""
        given = self.cleaned_data
        settings = {name: given[SETTING + name] for name in self._parameters}
        plain = {name: given[name] for name in ("repeats", "seed", "title")}
        return {"settings": settings, "sweeps": self._sweeps, **plain, **self.tables()}

    def main_settings(self) -> list[forms.BoundField]:
        return [self[SETTING + name] for name, p in self._parameters.items() if not p.advanced]

    def further_settings(self) -> list[forms.BoundField]:
        return [self[SETTING + name] for name, p in self._parameters.items() if p.advanced]

    def shows_further_settings(self) -> bool:
        """Nothing that is wrong, or that was changed earlier, is folded away."""
        return any(
            field.errors or field.field.has_changed(field.field.initial, field.value())
            for field in self.further_settings()
        )

    def shows_second_sweep(self) -> bool:
        return any(self[name].value() for name in SWEEPS[1])

    def choices_to_type(self) -> list[tuple[str, dict[str, str]]]:
        return [(p.label, dict(p.choices)) for p in self._parameters.values() if p.choices]

    def _add_sweeps(self) -> None:
        choices = [(name, gettext(each.label)) for name, each in self._parameters.items()]
        labels = (
            (gettext("Setting to vary"), gettext("Values to try")),
            (gettext("Second setting to vary"), gettext("Its values")),
        )
        hint = gettext(
            "A list such as “1, 2, 5”, or a range such as “0 to 1 by 0.25”. If the setting is a "
            "choice, leave this empty to try them all."
        )
        for (vary, values), (vary_label, values_label) in zip(SWEEPS, labels, strict=True):
            self.fields[vary] = forms.ChoiceField(
                label=vary_label, choices=[("", gettext("None")), *choices], required=False
            )
            self.fields[values] = forms.CharField(
                label=values_label, help_text=hint, max_length=2000, required=False
            )

    def _read_sweep(self, name: str, text: str | None, field: str) -> None:
        parameter = self._parameters[name]
        if field in self.errors:
            return
        listed = text or ("all" if parameter.kind in (str, bool) else "")
        try:
            self._sweeps[name] = sweep_values(gettext(parameter.label), parameter, listed)
        except InputError as error:
            self.add_error(field, error.render(gettext))
