"""The door, and the settings behind it."""

import re
import secrets
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from studies.actions.admitting import MOST_CODES
from studies.models.recruiting import Recruitment, Way
from studies.recruiting.panels import PANELS, id_parameter

# No comma, line break or formula can reach a payment list, and no email address is kept.
PANEL_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.=+~-]{0,99}")
_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class DoorForm(forms.Form):
    reference = forms.CharField(max_length=100, widget=forms.TextInput(_TYPED))
    submission = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, recruitment: Recruitment, query: Any, data: Any = None) -> None:
        super().__init__(data)
        self.way, field = recruitment.way, self.fields["reference"]
        if self.way == Way.LINK:
            # The same form sent twice is then the same person.
            field.widget, field.required = forms.HiddenInput(), False
            self.initial["reference"] = secrets.token_hex(16)
        elif self.way == Way.CODE:
            field.label, field.help_text = _("Your code"), _("It is in your invitation.")
        else:
            field.label = _("Your participant id")
            field.help_text = _("Copy it from the site that sent you here.")
            given = {name.casefold(): value.strip() for name, value in query.items()}
            reference = given.get(id_parameter(recruitment).casefold(), "")
            self.initial["submission"] = given.get(PANELS[self.way].submission_parameter.casefold())
            if PANEL_ID.fullmatch(reference):
                self.initial["reference"] = reference
                if data is None:
                    field.widget = forms.HiddenInput()

    def clean_reference(self) -> str:
        reference: str = self.cleaned_data["reference"]
        if self.way == Way.LINK:
            return reference if len(reference) == 32 else secrets.token_hex(16)
        if self.way in PANELS and not PANEL_ID.fullmatch(reference):
            raise forms.ValidationError(
                _("That does not look like an id. It has no spaces, and is not an email address.")
            )
        return reference

    def clean_submission(self) -> str:
        submission: str = self.cleaned_data["submission"]
        return submission if PANEL_ID.fullmatch(submission) else ""


class RecruitmentForm(forms.ModelForm[Recruitment]):
    class Meta:
        model = Recruitment
        fields = [
            "way",
            "total",
            "completed_code",
            "completed_url",
            "screened_out_code",
            "screened_out_url",
            "over_quota_code",
            "over_quota_url",
            "id_parameter",
        ]
        widgets = {"way": forms.RadioSelect}
        labels = {
            "way": _("How people get in"),
            "total": _("How many people you need"),
            "completed_code": _("Code for people who finish"),
            "completed_url": _("Where to send people who finish"),
            "screened_out_code": _("Code for people who are screened out"),
            "screened_out_url": _("Where to send people who are screened out"),
            "over_quota_code": _("Code for people whose quota is full"),
            "over_quota_url": _("Where to send people whose quota is full"),
            "id_parameter": _("Parameter that holds the id"),
        }
        help_texts = {
            "way": _("Codes and panels let each person in once. A link cannot."),
            "total": _("A dropout's place goes to someone else. Leave it empty for no limit."),
            "completed_code": _("Copy it from the panel, if you use one."),
            "completed_url": _(
                "Prolific needs only the code. Elsewhere, paste the panel's address, with {id} "
                "where the person's id goes."
            ),
            "over_quota_code": _("If this and the next are empty, they count as screened out."),
            "id_parameter": _("Leave it empty for the panel's usual one, or “id”."),
        }

    def clean(self) -> None:
        for name in ("completed_url", "screened_out_url", "over_quota_url"):
            if url := self.cleaned_data.get(name):
                try:
                    URLValidator(["https", "http"])(url)
                except forms.ValidationError:
                    self.add_error(name, _("Give a whole web address, starting with https://."))
                # SONA shows its address with XXXX where the id must go.
                self.cleaned_data[name] = url.replace("survey_code=XXXX", "survey_code={id}")
        self.cleaned_data = {n: v for n, v in self.cleaned_data.items() if n not in self.errors}


class CodesForm(forms.Form):
    wanted = forms.IntegerField(
        min_value=1,
        max_value=MOST_CODES,
        label=_("How many codes in all"),
        help_text=_("The codes that you already have count towards it, and keep working."),
    )
