from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from elections.place import NO_COUNTRY, country_name


def _countries() -> list[tuple[str, Any]]:
    import pycountry

    names = sorted(country_name(country.alpha_2) for country in pycountry.countries)
    return [(NO_COUNTRY, _("No one country")), *((name, name) for name in names)]


class PlaceForm(forms.Form):
    country = forms.ChoiceField(label=_("Country"), choices=_countries)
    unit = forms.CharField(label=_("Town or organisation"), max_length=200)
    instance = forms.CharField(
        label=_("Year or edition"),
        help_text=_("This tells it from other votes in the same place."),
        max_length=50,
    )
