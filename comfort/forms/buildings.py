from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from comfort.engine.readings.values import in_celsius
from comfort.models import Building, Zone
from comfort.templatetags.comfort import degrees
from foundation.access.forms import time_zone_choices

WIDEST_LIMITS = (5, 35)


def _hours(first: int) -> list[tuple[int, str]]:
    return [(hour, f"{hour:02}:00") for hour in range(first, first + 24)]


class BuildingForm(forms.Form):
    name = forms.CharField(label=_("Name of the building"), max_length=200)
    timezone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Opening hours and loggers' files follow the clocks in this place."),
        choices=time_zone_choices,
    )
    unit = forms.ChoiceField(
        label=_("Show temperatures in"),
        help_text=_("Each person in the building can choose for themselves."),
        choices=[("C", _("Celsius (°C)")), ("F", _("Fahrenheit (°F)"))],
        widget=forms.RadioSelect,
    )
    open_days = forms.TypedMultipleChoiceField(
        label=_("Open on"),
        choices=list(WEEKDAYS.items()),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one day.")},
    )
    opens = forms.TypedChoiceField(label=_("Opens at"), choices=_hours(0), coerce=int)
    closes = forms.TypedChoiceField(label=_("Closes at"), choices=_hours(1), coerce=int)

    def __init__(self, data: Any, building: Building) -> None:
        super().__init__(data, initial={name: getattr(building, name) for name in self.base_fields})

    def clean_open_days(self) -> list[int]:
        return sorted(set(self.cleaned_data["open_days"]))

    def clean_closes(self) -> int:
        closes: int = self.cleaned_data["closes"]
        if closes <= self.cleaned_data.get("opens", -1):
            raise forms.ValidationError(_("Choose a time after the building opens."))
        return closes


class _Number(forms.FloatField):
    """Takes a decimal comma as well as a point."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "size": 6})

    def to_python(self, value: Any) -> Any:
        whole, comma, decimals = str(value or "").strip().partition(",")
        if len(decimals) == 3:
            raise forms.ValidationError(_("Write it with no mark between the thousands."))
        return super().to_python(f"{whole}.{decimals}" if comma else whole)


class ZoneForm(forms.Form):
    name = forms.CharField(label=_("Name of the zone"), max_length=100)
    area = _Number(
        label=_("Floor area, in square metres"),
        help_text=_("A rough figure will do. It is used to estimate energy."),
        min_value=1,
        max_value=100_000,
    )
    lowest = _Number(help_text=_("No plan goes below this, whatever people ask for."))
    highest = _Number(help_text=_("No plan goes above this."))

    def __init__(self, data: Any, zone: Zone) -> None:
        self.unit = zone.building.unit
        limits = {name: self._shown(getattr(zone, name)) for name in ("lowest", "highest")}
        super().__init__(data, initial={"name": zone.name, "area": f"{zone.area:g}", **limits})
        unit = {"unit": self.unit}
        self.fields["lowest"].label = _("Lowest safe temperature, in °%(unit)s") % unit
        self.fields["highest"].label = _("Highest safe temperature, in °%(unit)s") % unit

    def _shown(self, celsius: float) -> str:
        return f"{round(celsius * 1.8 + 32 if self.unit == 'F' else celsius, 2):g}"

    def _limit(self, name: str) -> float:
        celsius: float = round(in_celsius(self.cleaned_data[name], self.unit), 6)
        if not WIDEST_LIMITS[0] <= celsius <= WIDEST_LIMITS[1]:
            lowest, highest = (degrees(end, self.unit) for end in WIDEST_LIMITS)
            text = _("Enter a temperature from %(lowest)s to %(highest)s.")
            raise forms.ValidationError(text % {"lowest": lowest, "highest": highest})
        return celsius

    def clean_lowest(self) -> float:
        return self._limit("lowest")

    def clean_highest(self) -> float:
        highest = self._limit("highest")
        if highest < self.cleaned_data.get("lowest", highest):
            raise forms.ValidationError(_("This cannot be below the lowest safe temperature."))
        return highest


class NewZonesForm(ZoneForm):
    name = forms.CharField(
        label=_("Names of the zones"),
        help_text=_("One on each line. Use the names that your loggers use."),
        widget=forms.Textarea(attrs={"rows": 5}),
        max_length=60_000,
    )

    def clean_name(self) -> list[str]:
        lines = self.cleaned_data["name"].splitlines()
        names = [" ".join(line.split()) for line in lines if line.strip()]
        if any(len(name) > 100 for name in names):
            raise forms.ValidationError(_("A name can have at most 100 letters."))
        return names


class DeleteForm(forms.Form):
    name = forms.CharField(label=_("Type its name, to show that you are sure"))

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data)
        self.expected = name

    def clean_name(self) -> None:
        if self.cleaned_data["name"].casefold() != self.expected.casefold():
            raise forms.ValidationError(_("Type “%(name)s”.") % {"name": self.expected})


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the token"), help_text=_("Such as “Second floor sensors”."), max_length=100
    )
    may = forms.MultipleChoiceField(
        label=_("What it may do"),
        choices=[("post", _("Send readings")), ("read", _("Fetch the schedule"))],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one.")},
    )
