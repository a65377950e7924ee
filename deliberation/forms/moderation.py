import secrets

from django import forms
from django.utils.translation import gettext_lazy as _

from deliberation.actions.moderating import MAX_BROADCAST_LENGTH, MAX_COMPLAINT_LENGTH
from elections.forms.fields import ReasonField


class BroadcastForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        max_length=MAX_BROADCAST_LENGTH,
        widget=forms.Textarea({"rows": 2}),
        error_messages={"required": _("Write something first.")},
    )
    form_key = forms.CharField(max_length=64, initial=secrets.token_hex, widget=forms.HiddenInput)


class ComplaintForm(forms.Form):
    reason = forms.CharField(
        label=_("What is wrong with it? (optional)"),
        max_length=MAX_COMPLAINT_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class BallotChangeForm(forms.Form):
    reason = ReasonField(label=_("Reason"))
