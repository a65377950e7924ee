"""What organisers and members type."""

import unicodedata
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elections.forms.fields import FormKeyField, WallTimeField, described
from elections.models import SeriesRound
from elections.series.actions.rounds import MOST_TOGETHER
from elections.series.rules import OFFERS
from foundation.access.invitees import LONGEST_NAME, Invitee, read_invitees
from foundation.tables.text import excerpt

MOST_OPTIONS = 30
MOST_WEIGHT = 1_000_000


class PeopleField(forms.CharField):
    widget = forms.Textarea({"rows": 5})

    def __init__(self, **kwargs: Any) -> None:
        hint = _("One name on each line. Add an email address after it to send an invitation.")
        super().__init__(max_length=200_000, help_text=hint, **kwargs)

    def clean(self, value: Any) -> list[Invitee]:
        people = read_invitees(super().clean(value))
        if not people:
            raise forms.ValidationError(gettext("Enter at least one name."))
        return people


def _weight_field() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Weight"),
        help_text=_("Usually 1. Somebody with a weight of 2 counts as two people who agree."),
        initial=1,
        min_value=1,
        max_value=MOST_WEIGHT,
    )


class DetailsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    description = forms.CharField(
        label=_("What is it about? (optional)"),
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3}),
    )


class SeriesForm(DetailsForm):
    key = FormKeyField()
    people = PeopleField(label=_("Members"))
    rule = forms.ChoiceField(
        label=_("How each round is decided"),
        help_text=_("This cannot be changed later."),
        widget=forms.RadioSelect,
        initial="phragmen",
        choices=lambda: [(name, described(o.title, o.summary)) for name, o in OFFERS.items()],
    )
    is_named = forms.BooleanField(
        label=_("Show who approved what"),
        help_text=_("Like a show of hands, once a round is decided. This cannot be changed later."),
        required=False,
    )


class NewMembersForm(forms.Form):
    people = PeopleField(label=_("New members"))
    weight = _weight_field()


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    email = forms.EmailField(label=_("Email address (optional)"), required=False, max_length=254)
    weight = _weight_field()


def _lines(text: str, longest: int) -> list[str]:
    text = unicodedata.normalize("NFC", text)
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    for line in lines:
        if len(line) > longest:
            message = gettext("%(line)s is too long. Use %(most)s characters at most.")
            raise forms.ValidationError(message, params={"line": excerpt(line), "most": longest})
    return lines


class RoundsForm(forms.Form):
    after = forms.IntegerField(widget=forms.HiddenInput)
    titles = forms.CharField(
        label=_("What is being decided? (optional)"),
        help_text=_("Such as “Lunch on 3 May”. Each line makes one round, with these options."),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 2}),
    )
    options = forms.CharField(
        label=_("Options"),
        help_text=_("One on each line. In a tie, the one first added to this series wins."),
        max_length=20_000,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean_titles(self) -> list[str]:
        titles = _lines(self.cleaned_data["titles"], 200)
        if len(titles) > MOST_TOGETHER:
            message = gettext("At most %(most)s rounds can open together.")
            raise forms.ValidationError(message, params={"most": MOST_TOGETHER})
        return titles or [""]

    def clean_options(self) -> list[str]:
        names = _lines(self.cleaned_data["options"], 120)
        if not 2 <= len(names) <= MOST_OPTIONS:
            message = gettext("Enter 2 to %(most)s options, one on each line.")
            raise forms.ValidationError(message, params={"most": MOST_OPTIONS})
        folded = [name.casefold() for name in names]
        for name in names:
            if folded.count(name.casefold()) > 1:
                message = gettext("%(line)s is there twice. Tell the two apart.")
                raise forms.ValidationError(message, params={"line": excerpt(name)})
        return names


class ClosingForm(forms.Form):
    closes_at = WallTimeField(
        label=_("Close at (optional)"),
        help_text=_("Leave this empty to close by hand."),
        required=False,
    )
    repeat_days = forms.IntegerField(
        label=_("Then repeat every so many days (optional)"),
        help_text=_("With 7, the same options open again at once, and close a week later."),
        required=False,
        min_value=1,
        max_value=366,
    )

    def __init__(self, data: Any, zone: ZoneInfo, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.zone = zone

    def future(self, name: str) -> datetime | None:
        if self.cleaned_data[name] is None:
            return None
        when = WallTimeField.in_zone(self.cleaned_data[name], self.zone)
        if when <= timezone.now():
            raise forms.ValidationError(gettext("That time has passed. Choose a later one."))
        return when

    def clean_closes_at(self) -> datetime | None:
        return self.future("closes_at")

    def clean(self) -> None:
        opens_at, closes_at = (self.cleaned_data.get(name) for name in ("opens_at", "closes_at"))
        if self.cleaned_data.get("repeat_days") and not closes_at and not self.errors:
            self.add_error("closes_at", gettext("To repeat, say when the first round closes."))
        if opens_at and closes_at and closes_at <= opens_at:
            self.add_error("closes_at", gettext("Choose a time after the opening."))


class OpeningForm(ClosingForm):
    field_order = ["opens_at"]
    opens_at = WallTimeField(
        label=_("Open at (optional)"), help_text=_("Leave this empty to open now."), required=False
    )

    def clean_opens_at(self) -> datetime | None:
        return self.future("opens_at")


class AnswerForm(forms.Form):
    """It names its rounds, so that a page left open cannot answer the next ones."""

    rounds = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, rounds: Sequence[SeriesRound], given: Mapping[int, list[int]]
    ) -> None:
        shown = " ".join(str(round.pk) for round in rounds)
        super().__init__(data, initial={"rounds": shown})
        self.is_stale = data is not None and data.get("rounds") != shown
        self.open_rounds = rounds
        for round in rounds:
            self.fields[f"round-{round.pk}"] = forms.TypedMultipleChoiceField(
                label=round.shown_name(),
                choices=[(o.pk, round.series.named(o.name).marked) for o in round.options.all()],
                coerce=int,
                initial=given.get(round.pk),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def approved(self) -> dict[int, list[int]]:
        return {round.pk: self.cleaned_data[f"round-{round.pk}"] for round in self.open_rounds}
