from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from elections.engine.virtual.pairs import Profile
from elections.engine.virtual.voting import Approves
from elections.models import Series, SeriesOption
from elections.virtual.features import Kind, features_of, values_in

_LARGEST = 10**9


class FeatureNameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name of the feature"),
        help_text=gettext_lazy("Give a number its unit, as in “Price in euros”."),
        max_length=60,
    )


class FeatureForm(FeatureNameForm):
    kind = forms.ChoiceField(
        label=gettext_lazy("What sort of value does it have?"),
        choices=Kind.choices,
        widget=forms.RadioSelect,
    )


class OptionForm(forms.Form):
    def __init__(self, data: Any, series: Series, option: SeriesOption) -> None:
        super().__init__(data, initial=option.features)
        self.features = features_of(series)
        in_use = values_in(series)
        for feature in self.features:
            field: forms.Field
            if feature.kind == Kind.NUMBER:
                field = forms.DecimalField(
                    min_value=-_LARGEST, max_value=_LARGEST, decimal_places=4
                )
            elif feature.kind == Kind.YES_NO:
                field = forms.TypedChoiceField(
                    choices=[(True, gettext("Yes")), (False, gettext("No"))],
                    coerce=lambda sent: sent == "True",
                    widget=forms.RadioSelect,
                )
            else:
                field = forms.CharField(max_length=40)
                if words := ", ".join(map(str, in_use.get(feature.key, ()))):
                    field.help_text = gettext("In use so far: %(words)s.") % {"words": words}
            field.label = feature.name
            self.fields[feature.key] = field

    def profile(self) -> Profile:
        given = self.cleaned_data
        return {
            f.key: float(given[f.key]) if f.kind == Kind.NUMBER else given[f.key]
            for f in self.features
        }


class ComparisonForm(forms.Form):
    mark = forms.CharField()
    for_first = forms.TypedChoiceField(choices=[(x, x) for x in ("1", "0.5", "0")], coerce=float)


class TakeBackForm(forms.Form):
    number = forms.IntegerField()


class VotingForm(forms.Form):
    approves = forms.ChoiceField(
        label=gettext_lazy("When you do not answer a round, what should your model do?"),
        choices=[
            ("", gettext_lazy("Nothing: I miss that round")),
            (
                Approves.ABOVE_AVERAGE.value,
                gettext_lazy("Approve the options that I would like more than the average one"),
            ),
            (Approves.BEST.value, gettext_lazy("Approve only the option that I would like best")),
        ],
        widget=forms.RadioSelect,
        required=False,
    )
