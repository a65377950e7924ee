"""What managers tell the planner."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from comfort.models import Policy
from comfort.templatetags.comfort import degrees

COLDEST, HOTTEST = -60, 60


class BalanceForm(forms.Form):
    price = forms.FloatField()

    def clean_price(self) -> float:
        from comfort.engine.planning import PRICES

        price: float = self.cleaned_data["price"]
        if price not in PRICES:
            raise forms.ValidationError(gettext("Choose one of the points in the list."))
        return price


class WeatherForm(forms.Form):
    """Asks in the building's unit, and gives °C."""

    low = forms.FloatField(label=_("Lowest at night"), localize=True)
    high = forms.FloatField(label=_("Highest by day"), localize=True)

    def __init__(self, policy: Policy, data: Any = None) -> None:
        super().__init__(data)
        self.unit = policy.building.unit
        for name, celsius in (("low", policy.outside_low), ("high", policy.outside_high)):
            shown = celsius * 9 / 5 + 32 if self.unit == "F" else celsius
            self.initial[name] = round(shown, 1)
            self.fields[name].label = f"{self.fields[name].label} (°{self.unit})"

    def clean(self) -> dict[str, Any]:
        for name, value in list(self.cleaned_data.items()):
            self.cleaned_data[name] = celsius = (value - 32) * 5 / 9 if self.unit == "F" else value
            if not COLDEST <= celsius <= HOTTEST:
                ends = {"low": degrees(COLDEST, self.unit), "high": degrees(HOTTEST, self.unit)}
                self.add_error(name, gettext("Give a temperature from %(low)s to %(high)s.") % ends)
        if not self.errors and self.cleaned_data["low"] > self.cleaned_data["high"]:
            self.add_error("high", gettext("The highest cannot be below the lowest."))
        return self.cleaned_data
