from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from elections.actions.codes import MAX_BATCH, new_batch_secret
from elections.electorate.districts import home_districts
from elections.models import Election
from elections.receipts import DIGITS, digits_of

# Not remembered by the browser: the next person at a shared computer would be offered it.
SECRET_INPUT = {"autocomplete": "off", "spellcheck": "false", "class": "code code-input"}


def secret_field() -> forms.Field:
    return forms.RegexField("^[0-9a-f]{64}$", initial=new_batch_secret, widget=forms.HiddenInput)


class MakeCodesForm(forms.Form):
    size = forms.IntegerField(
        label=_("How many codes?"),
        help_text=_("One for each voter, up to 20,000 at a time. You can make more later."),
        min_value=1,
        max_value=MAX_BATCH,
    )
    secret = secret_field()

    def __init__(self, election: Election, data: QueryDict | None) -> None:
        super().__init__(data)
        if districts := home_districts(election):
            self.fields["district"] = forms.ChoiceField(
                label=_("Which district are they for?"),
                choices=[("", _("Choose a district")), *((name, name) for name in districts)],
            )


class PrintForm(forms.Form):
    layout = forms.ChoiceField(
        label=_("What should we print?"),
        choices=[
            ("left", _("Letters, for envelopes with the window on the left")),
            ("right", _("Letters, for envelopes with the window on the right")),
            ("cards", _("Cards to cut out, eight to a page")),
        ],
        initial="left",
        widget=forms.RadioSelect,
    )
    text = forms.CharField(
        label=_("What the letter says"),
        help_text=_("Write {name} where the voter’s name goes. We add the code and how to use it."),
        max_length=1500,
        required=False,
        widget=forms.Textarea({"rows": 9}),
    )
    secret = secret_field()

    def clean_text(self) -> str:
        from elections.electorate.letters import fits_a_letter
        from foundation.printing import can_print

        text: str = self.cleaned_data["text"]
        if not can_print(text):
            raise forms.ValidationError(_("We can print only Latin, Greek and Cyrillic letters."))
        if not fits_a_letter(text):
            raise forms.ValidationError(_("This is too long for one page. Keep it to 14 lines."))
        return text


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
