"""A form's field for a declared setting."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from foundation.parameters import Parameter


def field_for(parameter: Parameter) -> forms.Field:
    """In the reader's language, so make it when the form is made."""
    given: dict[str, Any] = {
        "label": gettext(parameter.label),
        "help_text": parameter.help and gettext(parameter.help),
        "initial": parameter.default,
    }
    if parameter.choices:
        choices = [(key, gettext(label)) for key, label in parameter.choices.items()]
        return forms.ChoiceField(choices=choices, **given)
    if parameter.kind is bool:
        return forms.BooleanField(required=False, **given)
    is_whole = parameter.kind is int
    ends = {"least": f"{parameter.least:,.15g}", "most": f"{parameter.most:,.15g}"}
    span = gettext("From %(least)s to %(most)s.") % ends
    advice = (
        gettext("Enter a whole number from %(least)s to %(most)s.")
        if is_whole
        else gettext("Enter a number from %(least)s to %(most)s.")
    )
    faults = "required", "invalid", "min_value", "max_value"
    given |= {
        "help_text": f"{given['help_text']} {span}".lstrip(),
        "error_messages": dict.fromkeys(faults, advice % ends),
        "min_value": parameter.least,
        "max_value": parameter.most,
    }
    return forms.IntegerField(**given) if is_whole else forms.FloatField(**given)
