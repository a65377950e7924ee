"""A draft's details."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from elections.forms.fields import MAX_COUNT, AmountField, FormKeyField, WallTimeField
from elections.models import Contest, Election, Kind
from foundation.access.forms import currency_choices, time_zone_choices

STAKES = [("budget", _("How to spend a budget")), ("seats", _("Who or what gets a seat"))]
DATES = ("opens_at", "closes_at")
DETAILS = ("title", "description", "currency", "timezone", *DATES)


class StakeForm(forms.Form):
    """A budget or a number of seats."""

    kind = forms.ChoiceField(
        label=_("What are people deciding?"),
        choices=STAKES,
        initial="budget",
        widget=forms.RadioSelect,
    )
    budget = AmountField(label=_("Budget"), help_text=_("All the money to spend."), required=False)
    currency = forms.ChoiceField(label=_("Currency"), choices=currency_choices, required=False)
    seats = forms.IntegerField(
        label=_("Seats"),
        help_text=_("How many winners there will be."),
        min_value=1,
        max_value=MAX_COUNT,
        required=False,
    )

    def show_stake(self, contest: Contest) -> None:
        """The kind is fixed: the options and the rule depend on it."""
        kind = "budget" if contest.for_budget else "seats"
        self.initial = {
            **self.initial,
            "kind": kind,
            "budget": contest.budget,
            "seats": contest.seats,
        }
        self.fields["kind"].disabled = True

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        for name in {"budget", "seats"} - {kind}:
            self.errors.pop(name, None)
            self.cleaned_data[name] = None
        if kind == "budget":
            self._require("budget", _("Enter the budget."))
            self._require("currency", _("Choose a currency."))
        elif kind == "seats":
            self._require("seats", _("Enter the number of seats."))

    def _require(self, name: str, message: Any) -> None:
        if name in self.fields and name not in self.errors and not self.cleaned_data[name]:
            self.add_error(name, message)

    @property
    def contest(self) -> dict[str, Any]:
        """Columns of the contest; none where the form does not ask about it."""
        if self.cleaned_data.get("kind") == Kind.MOTION:
            return {"kind": Kind.MOTION}
        return {
            name: self.cleaned_data[name] for name in ("budget", "seats") if name in self.fields
        }


class DetailsForm(StakeForm):
    title = forms.CharField(
        label=_("Title"), max_length=200, error_messages={"required": _("Enter a title.")}
    )
    description = forms.CharField(
        label=_("Description (optional)"),
        help_text=_("Tell voters what they are deciding, and what happens next."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    opens_at = WallTimeField(
        label=_("Opens (optional)"),
        help_text=_("Leave this empty to open the vote with a button."),
        required=False,
    )
    closes_at = WallTimeField(
        label=_("Closes (optional)"),
        help_text=_("Leave this empty to close the vote with a button."),
        required=False,
    )
    timezone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("The vote opens and closes by the clocks in this place."),
        choices=time_zone_choices,
    )

    field_order = ["title", "description"]

    @classmethod
    def changing(cls, election: Election, data: QueryDict | None) -> "DetailsForm":
        initial = {name: getattr(election, name) for name in DETAILS}
        for name in DATES:
            initial[name] = initial[name] and timezone.make_naive(initial[name], election.zone)
        form = cls(data, initial=initial)
        first, *others = election.contests.all()
        form.show_stake(first)
        if others or first.is_motion:  # Each part then has a form of its own.
            for name in ("kind", "budget", "seats"):
                del form.fields[name]
            form.fields["currency"].required = any(c.for_budget for c in (first, *others))
        return form

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        for name in DATES:
            if data.get(name) and "timezone" in data:
                self._place_in_zone(name, data[name], ZoneInfo(data["timezone"]))
        opens, closes = map(data.get, DATES)
        if opens and closes and closes <= opens:
            self.add_error("closes_at", _("The vote must close after it opens."))

    def _place_in_zone(self, name: str, wall: datetime, zone: ZoneInfo) -> None:
        try:
            when = WallTimeField.in_zone(wall, zone)
        except forms.ValidationError as error:
            self.add_error(name, error)
            return
        if when <= timezone.now():
            self.add_error(name, _("That time has passed. Choose a later one."))
        else:
            self.cleaned_data[name] = when

    @property
    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in DETAILS}


class NewVoteForm(DetailsForm):
    key = FormKeyField()
    kind = forms.ChoiceField(
        label=_("What are people deciding?"),
        help_text=_("You can add districts, more questions and motions afterwards."),
        choices=[*STAKES, ("motion", _("Whether to pass a motion"))],
        initial="budget",
        widget=forms.RadioSelect,
    )
