from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from studies.definition.bots import MOST_BOTS, Bots, Effect
from studies.definition.design import Design
from studies.definition.rules import Rule


class PilotForm(forms.Form):
    number = forms.IntegerField(
        min_value=1, max_value=MOST_BOTS, initial=60, label=_("How many bots")
    )
    variable = forms.ChoiceField(
        required=False,
        label=_("Plant an effect on"),
        help_text=_("Then see whether the analysis finds it with this many people."),
    )
    arm = forms.ChoiceField(required=False, label=_("In the arm"))
    shift = forms.FloatField(
        min_value=-5,
        max_value=5,
        initial=0.5,
        required=False,
        label=_("By how many standard deviations"),
        help_text=_("0.2 is small, 0.5 is medium and 0.8 is large. Below 0 lowers it."),
    )
    keeps_effects = forms.BooleanField(
        required=False, initial=True, label=_("Also plant the effects that the design lists")
    )
    dropout = forms.IntegerField(min_value=0, max_value=100, label=_("Per cent who drop out"))
    careless = forms.IntegerField(
        min_value=0,
        max_value=100,
        label=_("Per cent who are careless"),
        help_text=_("They hurry, answer at random and often fail checks."),
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=2**31 - 1,
        initial=1,
        label=_("Seed"),
        help_text=_("The same number gives the same answers again."),
    )

    def __init__(self, design: Design, data: Any = None) -> None:
        usual = self.usual = design.bots
        shares = {"dropout": round(100 * usual.dropout), "careless": round(100 * usual.careless)}
        super().__init__(data, initial=shares)
        scores = {name: score.variable for name, score in design.scores.items()}
        answers = {
            name: column.variable
            for name, column in design.columns.items()
            if column.variable.kind in ("integer", "number")
        }
        outcomes = [(n, f"{n}: {v.label}"[:80]) for n, v in (scores | answers).items()]
        self.fields["variable"].choices = [("", _("Nothing")), *outcomes]  # type: ignore[attr-defined]
        arms = [(arm.name, arm.label or arm.name) for arm in design.arms]
        self.fields["arm"].choices = [*arms[::-1], ("", _("Every arm"))]  # type: ignore[attr-defined]
        if arms:
            self.initial["arm"] = arms[-1][0]
        else:
            del self.fields["arm"]
        if not usual.effects:
            del self.fields["keeps_effects"]

    def clean(self) -> None:
        if self.cleaned_data.get("variable") and self.cleaned_data.get("shift", 0) is None:
            self.add_error("shift", _("Say how large the effect is."))

    def behaviour(self) -> Bots:
        given = self.cleaned_data
        effects = self.usual.effects if given.get("keeps_effects") else ()
        if given["variable"]:
            when = (
                (Rule(variable="arm", test="is", value=given["arm"]),) if given.get("arm") else ()
            )
            planted = Effect(variable=given["variable"], when=when, shift=given["shift"])
            effects = (*effects, planted)
        return Bots(
            dropout=given["dropout"] / 100,
            careless=given["careless"] / 100,
            lean=self.usual.lean,
            effects=effects,
        )
