from django import forms
from django.utils.translation import gettext_lazy as _

from driving.models import Mode


class TryForm(forms.Form):
    mode = forms.ChoiceField(
        label=_("How do you want to take part?"),
        choices=[
            (Mode.WALK, _("Walk across, with the arrow keys or by touch")),
            (Mode.WATCH, _("Only watch somebody else cross")),
            (Mode.TEXT, _("Cross in words, at my own pace, with no picture")),
        ],
        initial=Mode.WALK,
        widget=forms.RadioSelect,
    )
