"""Listing people, and moving one."""

import re

from django import forms
from django.core.validators import validate_email
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from deliberation.actions.joining import MAX_PEOPLE
from deliberation.actions.listing import LONGEST_NAME, Guest
from deliberation.seating import attendance
from deliberation.seating.sheets import Sheet
from elections.engine.rolls.reading import tidy
from foundation.fields import invalid_if_refused
from foundation.messages import InputError, _
from foundation.tables import plain_words

_HEADINGS = {"name", "names", "full name", "name email", "name email address", "name e mail"}


class GuestsForm(forms.Form):
    guests = forms.CharField(
        label=gettext_lazy("Names"),
        help_text=gettext_lazy(
            "One person a line. For breakout rooms in Zoom, put their email address after the name."
        ),
        max_length=MAX_PEOPLE * 150,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        error_messages={"required": gettext_lazy("Enter at least one name.")},
    )

    def clean_guests(self) -> list[Guest]:
        guests, lines = [], dict[str, int]()
        for number, line in enumerate(self.cleaned_data["guests"].splitlines(), 1):
            if plain_words(line) in ("", *_HEADINGS):
                continue
            with invalid_if_refused():
                guests.append(_guest(line, number))
                if (first := lines.setdefault(plain_words(guests[-1].name), number)) != number:
                    raise InputError(
                        _(
                            "This name is also on line %(first)s. If they are two people, add "
                            "something that tells them apart."
                        ),
                        first=first,
                        line=number,
                    )
        if not guests:
            raise forms.ValidationError(self.fields["guests"].error_messages["required"])
        return guests


def _guest(line: str, number: int) -> Guest:
    words = re.split(r'[\s,;<>"]+', tidy(line))
    emails = [word.strip("()").lower() for word in words if "@" in word]
    name = " ".join(word for word in words if word and "@" not in word)
    name = re.sub(r"^(\d+[.)]|[-*•]) ", "", name)
    if len(emails) > 1:
        raise InputError(_("Put each person on a line of their own."), line=number)
    try:
        for email in emails:
            validate_email(email)
    except forms.ValidationError:
        raise InputError(_("This email address does not look right."), line=number) from None
    if not plain_words(name):
        raise InputError(_("There is no name."), line=number)
    if len(name) > LONGEST_NAME:
        raise InputError(
            _("A name has at most %(most)s letters. Put each person on a line of their own."),
            most=LONGEST_NAME,
            line=number,
        )
    return Guest(name, *emails)


class MoveForm(forms.Form):
    def __init__(self, sheet: Sheet, data: QueryDict | None) -> None:
        super().__init__(data)
        room_of = {person.pk: number for person, number in sheet.places}
        people = {p.pk: p for p in attendance.members(sheet.stage.deliberation).order_by("name")}
        self.fields["person"] = forms.TypedChoiceField(
            label=gettext_lazy("Who"),
            choices=[
                ("", ""),
                *((pk, _label(p.name, room_of.get(pk))) for pk, p in people.items()),
            ],
            coerce=lambda pk: people[int(pk)],
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"), gettext_lazy("Choose a person.")
            ),
        )
        self.fields["room"] = forms.TypedChoiceField(
            label=gettext_lazy("To"),
            choices=[("", ""), *((table.number, _room(table.number)) for table in sheet.tables)],
            coerce=int,
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"), gettext_lazy("Choose a room.")
            ),
        )


def _label(name: str, room: int | None) -> str:
    return f"{name} ({_room(room) if room else gettext('no seat')})"


def _room(number: int) -> str:
    return gettext("Room %(number)s") % {"number": number}
