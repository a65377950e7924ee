from django import forms
from django.utils.translation import gettext_lazy as _


class PriorityForm(forms.Form):
    code = forms.CharField(
        label=_("Their code"),
        help_text=_("They find it under “Privacy” in their building's pages."),
        max_length=60,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "class": "code"}),
        error_messages={"required": _("Enter the code that they show you.")},
    )
    decision = forms.ChoiceField(
        label=_("Your decision"),
        choices=[("give", _("Give priority")), ("end", _("End their priority"))],
        initial="give",
        widget=forms.RadioSelect,
    )
