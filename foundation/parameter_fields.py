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
    given |= {"min_value": parameter.least, "max_value": parameter.most}
    return forms.IntegerField(**given) if parameter.kind is int else forms.FloatField(**given)
