from django import forms
from django.utils.translation import gettext_lazy as _


class SecrecyForm(forms.Form):
    allows_replacing = forms.BooleanField(
        label=_("Let voters change their ballot until the vote closes"),
        help_text=_("They come in again and enter their receipt. Only the last ballot counts."),
        required=False,
    )
    asks_demographics = forms.BooleanField(
        label=_("Ask voters their age group and gender"),
        help_text=_(
            "They do not have to answer. You get only counts, after closing, for groups of five "
            "or more. You never learn how a group voted."
        ),
        required=False,
    )
