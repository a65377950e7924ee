"""Setting up a case, and entering one."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext_lazy as _

from foundation.access.invitees import Invitee, read_invitees
from negotiation.models import Party


class CaseForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    description = forms.CharField(
        label=_("What is it about? (optional)"),
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3}),
    )
    people = forms.CharField(
        label=_("Who takes part"),
        help_text=_("One name on each line. Add an email address after it to send an invitation."),
        max_length=200_000,
        widget=forms.Textarea({"rows": 4}),
    )

    def clean_people(self) -> list[Invitee]:
        return read_invitees(self.cleaned_data["people"])


def people_as_text(people: Iterable[Party]) -> str:
    return "\n".join(f"{p.name}, {p.email}" if p.email else p.name for p in people)
