"""The part of a form that asks where a project is. budgets/map/picker.html lays it out."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from budgets.engine.geography.bounds import Bounds
from budgets.maps.places import bounds_of, district_at
from budgets.maps.tiles import tile_server
from budgets.models import District, Process
from foundation.languages.fields import NamedChoiceField

PLACE_FIELDS = ("district", "address", "latitude", "longitude")


class DegreesField(forms.FloatField):
    def __init__(self, label: Any, most: int, example: Any) -> None:
        super().__init__(
            label=label,
            required=False,
            min_value=-most,
            max_value=most,
            widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), example),
        )

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def to_python(self, value: Any) -> Any:
        # Degrees have no thousands, so a comma can only be the decimal mark.
        typed = "" if value is None else str(value).strip().removesuffix("°")
        degrees = super().to_python(typed.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        return None if degrees is None else round(degrees, 6)


class PlaceForm(forms.Form):
    """Its cleaned data has the four `PLACE_FIELDS` of a proposal. A spot decides the district."""

    district = NamedChoiceField(
        District.objects.none(),
        label=_("District"),
        required=False,
        empty_label=_("No district in particular"),
        error_messages={"invalid_choice": _("That district is no longer there. Choose another.")},
    )
    address = forms.CharField(
        label=_("Street or place"),
        help_text=_("Such as “the corner of Mill Lane, by the school”. Everyone can see this."),
        max_length=200,
        required=False,
    )
    latitude = DegreesField(_("Latitude"), 90, _("Enter degrees from -90 to 90, like 52.2297."))
    longitude = DegreesField(
        _("Longitude"), 180, _("Enter degrees from -180 to 180, like 21.0122.")
    )

    def __init__(self, *args: Any, process: Process, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.process = process
        district = self.fields["district"]
        assert isinstance(district, NamedChoiceField)
        district.owner = process
        district.queryset = process.districts.all()

    @cached_property
    def bounds(self) -> Bounds | None:
        return bounds_of(self.process)

    @property
    def has_districts(self) -> bool:
        return self.bounds is not None or self.process.districts.exists()

    @property
    def has_map(self) -> bool:
        return self.bounds is not None or tile_server() is not None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.has_error("latitude") or self.has_error("longitude"):
            return data
        latitude, longitude = data["latitude"], data["longitude"]
        if (latitude is None) != (longitude is None):
            self.add_error(
                "latitude" if latitude is None else "longitude",
                _("Enter both the latitude and the longitude, or leave both empty."),
            )
        elif latitude is not None and self.bounds:
            if self.bounds.is_near(longitude, latitude):
                found = district_at(self.process, latitude, longitude)
                data["district"] = found or data.get("district")
            elif self.bounds.is_near(latitude, longitude):
                self.add_error("latitude", _("The two numbers are the wrong way round. Swap them."))
            else:
                self.add_error(
                    "latitude", _("This spot is far from every district. Move it, or remove it.")
                )
        return data
