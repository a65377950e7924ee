"""Choosing what the map shows, and setting up its districts."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from budgets.engine.geography.geojson import MAX_BYTES, MAX_NAME, Shapes, read_shapes
from budgets.maps.layers import LAYERS
from budgets.models import Process
from foundation.fields import invalid_if_refused
from foundation.tables.text import excerpt


class MapFilter(forms.Form):
    show = forms.ChoiceField(choices=[(name, name) for name in LAYERS], required=False)
    proposal = forms.IntegerField(required=False)
    q = forms.CharField(label=_("Name or street"), max_length=100, required=False)
    district = forms.ChoiceField(label=_("District"), required=False)

    def __init__(self, process: Process, data: Any) -> None:
        super().__init__(data)
        self.districts = list(process.districts.values_list("name", flat=True))
        district = self.fields["district"]
        assert isinstance(district, forms.ChoiceField)
        named = [(name, process.named(name)) for name in self.districts]
        district.choices = [("", _("All districts")), *named]
        self.full_clean()

    def chosen(self, name: str) -> Any:
        return self.cleaned_data.get(name) or ""


class OutlinesForm(forms.Form):
    file = forms.FileField(
        label=_("GeoJSON file"),
        help_text=_("Polygons in longitude and latitude (WGS 84), each with a name. Up to 20 MB."),
        widget=forms.FileInput({"accept": ".geojson,.json,application/geo+json"}),
        error_messages={"required": _("Choose a GeoJSON file.")},
    )

    def clean_file(self) -> bytes:
        data: bytes = self.cleaned_data["file"].read(MAX_BYTES + 1)
        with invalid_if_refused():
            read_shapes(data).names()
        return data


class NamingForm(forms.Form):
    name_property = forms.ChoiceField(
        label=_("Which of these are the districts' names?"),
        help_text=_(
            "Shapes with the same name become one district. If the names are not offered here, "
            "one of the shapes in the file has none."
        ),
        widget=forms.RadioSelect,
    )
    remove_others = forms.BooleanField(
        label=_("Remove the districts that are not in this file"),
        help_text=_("One that still has proposals or projects loses only its outline."),
        required=False,
    )

    def __init__(self, process: Process, shapes: Shapes, data: Any) -> None:
        super().__init__(data)
        choices = [(key, _sample(key, names)) for key, names in shapes.names().items()]
        name_property = self.fields["name_property"]
        assert isinstance(name_property, forms.ChoiceField)
        name_property.choices, name_property.initial = choices, choices[0][0]
        if not process.districts.exists():
            del self.fields["remove_others"]


def _sample(key: str, names: list[str]) -> str:
    return ngettext(
        "%(names)s (%(count)s district, from “%(property)s”)",
        "%(names)s (%(count)s districts, from “%(property)s”)",
        len(names),
    ) % {"names": excerpt(", ".join(names)), "count": len(names), "property": excerpt(key)}


class DistrictNamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names of districts"),
        help_text=_("One on each line."),
        widget=forms.Textarea({"rows": 4}),
        error_messages={"required": _("Enter the name of a district.")},
    )

    def clean_names(self) -> list[str]:
        names = [" ".join(line.split()) for line in self.cleaned_data["names"].splitlines()]
        if any(len(name) > MAX_NAME for name in names):
            raise forms.ValidationError(
                _("A name can have up to 200 characters. Put each name on a line of its own.")
            )
        return [name for name in names if name]
