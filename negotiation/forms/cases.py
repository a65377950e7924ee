"""Setting up a case, and entering one."""

import re
from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from foundation.tables.text import excerpt
from negotiation.actions.setting_up import Invitee
from negotiation.models import Party

LONGEST_NAME = 80
_EDGES = " \t,;<>()\"'"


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
        people: dict[str, Invitee] = {}
        for line in self.cleaned_data["people"].splitlines():
            if not line.strip(_EDGES):
                continue
            person = _invitee(line)
            if person.name.casefold() in people:
                raise _fault(gettext("%(line)s is there twice. Tell the two apart."), person.name)
            people[person.name.casefold()] = person
        return list(people.values())


def _fault(text: str, line: str) -> forms.ValidationError:
    return forms.ValidationError(text, params={"line": excerpt(line)})


def _invitee(line: str) -> Invitee:
    addresses = [word.strip(_EDGES) for word in re.split(r"[\s,;<>]+", line) if "@" in word]
    if len(addresses) > 1:
        raise _fault(gettext("%(line)s has two addresses. Give each person a line."), line)
    email = addresses[0] if addresses else ""
    try:
        if email:
            forms.EmailField(max_length=254).clean(email)
    except forms.ValidationError:
        raise _fault(gettext("%(line)s is not an email address."), email) from None
    name = " ".join((line.replace(email, "").strip(_EDGES) if email else line).split())
    if not name:
        raise _fault(gettext("Put a name before %(line)s. The others will see it."), email)
    if len(name) > LONGEST_NAME:
        raise _fault(gettext("%(line)s is too long for a name."), name)
    return Invitee(name, email.lower())


def people_as_text(people: Iterable[Party]) -> str:
    return "\n".join(f"{p.name}, {p.email}" if p.email else p.name for p in people)
