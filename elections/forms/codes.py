from django import forms
from django.utils.translation import gettext_lazy as _

from elections.actions.codes import MAX_BATCH, new_batch_secret
from elections.receipts import DIGITS, digits_of

# Not remembered by the browser: the next person at a shared computer would be offered it.
SECRET_INPUT = {"autocomplete": "off", "spellcheck": "false", "class": "code code-input"}


class MakeCodesForm(forms.Form):
    size = forms.IntegerField(
        label=_("How many codes?"),
        help_text=_("One for each voter, up to 20,000 at a time. You can make more later."),
        min_value=1,
        max_value=MAX_BATCH,
    )
    secret = forms.RegexField("^[0-9a-f]{64}$", initial=new_batch_secret, widget=forms.HiddenInput)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your voting code"),
        help_text=_("It has 16 letters and numbers. Capitals and dashes do not matter."),
        max_length=100,
        widget=forms.TextInput(SECRET_INPUT | {"autocapitalize": "characters"}),
        error_messages={"required": _("Enter your code.")},
    )


class ReceiptForm(forms.Form):
    receipt = forms.CharField(
        label=_("Your receipt number"),
        help_text=_("The 24 digits that you were shown after you voted."),
        max_length=100,
        widget=forms.TextInput(SECRET_INPUT | {"inputmode": "numeric"}),
        error_messages={"required": _("Enter your receipt number.")},
    )

    def clean_receipt(self) -> str:
        digits = digits_of(self.cleaned_data["receipt"])
        if len(digits) != DIGITS:
            raise forms.ValidationError(
                _("A receipt number has 24 digits, and this has %(found)s. Check it again."),
                params={"found": len(digits)},
            )
        return digits
