"""People typed into a box, one on each line: a name, and perhaps an email address."""

import re
import unicodedata
from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext

from foundation.tables.text import excerpt

LONGEST_NAME = 80
_EDGES = " \t,;<>()\"'"


@dataclass(frozen=True)
class Invitee:
    name: str
    email: str = ""


def read_invitees(text: str) -> list[Invitee]:
    people: dict[str, Invitee] = {}
    for line in unicodedata.normalize("NFC", text).splitlines():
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
