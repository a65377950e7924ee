"""A draft's details, rule and limits."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from elections.forms.fields import AmountField, FormKeyField, WallTimeField, rule_field
from elections.models import Contest, Election
from foundation.access.forms import currency_choices, time_zone_choices

MAX_COUNT = 1_000_000_000
DATES = ("opens_at", "closes_at")
DETAILS = ("title", "description", "currency", "timezone", *DATES)


class DetailsForm(forms.Form):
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
    kind = forms.ChoiceField(
        label=_("What are people deciding?"),
        choices=[("budget", _("How to spend a budget")), ("seats", _("Who or what gets a seat"))],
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

    @classmethod
    def changing(cls, election: Election, data: QueryDict | None) -> "DetailsForm":
        """The kind is fixed: the options and the rule depend on it."""
        contest = election.contests.get()
        initial = {name: getattr(election, name) for name in DETAILS}
        for name in DATES:
            initial[name] = initial[name] and timezone.make_naive(initial[name], election.zone)
        kind = "budget" if contest.for_budget else "seats"
        initial |= {"kind": kind, "budget": contest.budget, "seats": contest.seats}
        form = cls(data, initial=initial)
        form.fields["kind"].disabled = True
        return form

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("kind") == "budget":
            self._drop("seats")
            self._require("budget", _("Enter the budget."))
            self._require("currency", _("Choose a currency."))
        elif data.get("kind") == "seats":
            self._drop("budget")
            self._require("seats", _("Enter the number of seats."))
        for name in DATES:
            if data.get(name) and "timezone" in data:
                self._place_in_zone(name, data[name], ZoneInfo(data["timezone"]))
        opens, closes = map(data.get, DATES)
        if opens and closes and closes <= opens:
            self.add_error("closes_at", _("The vote must close after it opens."))

    def _drop(self, name: str) -> None:
        self.errors.pop(name, None)
        self.cleaned_data[name] = None

    def _require(self, name: str, message: Any) -> None:
        if name not in self.errors and not self.cleaned_data[name]:
            self.add_error(name, message)

    def _place_in_zone(self, name: str, wall: datetime, zone: ZoneInfo) -> None:
        when = wall.replace(tzinfo=zone)
        if when.utcoffset() != when.replace(fold=1).utcoffset():
            self.add_error(
                name,
                _(
                    "The clocks change then, so that time happens twice or not at all. "
                    "Choose another time."
                ),
            )
        elif when <= timezone.now():
            self.add_error(name, _("That time has passed. Choose a later one."))
        else:
            self.cleaned_data[name] = when

    @property
    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in DETAILS}

    @property
    def contest(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("budget", "seats")}


class NewVoteForm(DetailsForm):
    key = FormKeyField()


class RulesForm(forms.Form):
    min_choices = forms.IntegerField(
        label=_("Fewest choices on a ballot"),
        help_text=_("Enter 0 to allow an empty ballot."),
        min_value=0,
        max_value=MAX_COUNT,
    )
    max_choices = forms.IntegerField(
        label=_("Most choices on a ballot (optional)"),
        help_text=_("Leave this empty to let people choose as many as they like."),
        min_value=1,
        max_value=MAX_COUNT,
        required=False,
    )
    within_budget = forms.BooleanField(
        label=_("The projects on one ballot must fit in the budget together"), required=False
    )
    min_support = forms.IntegerField(
        label=_("Fewest votes needed to win"),
        help_text=_("With 1, an option that nobody chose can never win."),
        min_value=0,
        max_value=MAX_COUNT,
    )

    def __init__(self, contest: Contest, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["rule"] = rule_field(contest.rules)
        self.order_fields(["rule"])
        if not contest.for_budget:
            del self.fields["within_budget"]
        self.initial = {name: getattr(contest, name) for name in self.fields}

    def clean(self) -> None:
        most = self.cleaned_data.get("max_choices")
        if most is not None and most < self.cleaned_data.get("min_choices", 0):
            self.add_error("max_choices", _("This cannot be less than the fewest choices."))
