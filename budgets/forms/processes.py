"""A budget year's dates and rules."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from budgets.actions.processes import linkable_votes
from budgets.models import Process
from elections.forms.fields import MAX_COUNT, AmountField, WallTimeField
from foundation.access.forms import currency_choices, time_zone_choices
from foundation.access.models import Organisation
from foundation.pages.forms import MarkdownField

DATES = ("proposals_open_at", "proposals_close_at", "support_closes_at", "review_ends_at")
MAX_CATEGORIES = 50
MAX_CATEGORY_LENGTH = 100


class CategoriesField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        names: dict[str, str] = {}
        for line in super().clean(value).splitlines():
            if name := " ".join(line.split()):
                names.setdefault(name.casefold(), name)
        if len(names) > MAX_CATEGORIES or any(len(n) > MAX_CATEGORY_LENGTH for n in names.values()):
            raise forms.ValidationError(
                _("Give up to %(most)s topics, each of up to %(length)s characters.")
                % {"most": MAX_CATEGORIES, "length": MAX_CATEGORY_LENGTH}
            )
        return list(names.values())


class ProcessForm(forms.Form):
    title = forms.CharField(
        label=_("Title"),
        help_text=_("Such as “People’s budget 2030”."),
        max_length=200,
        error_messages={"required": _("Enter a title.")},
    )
    description = MarkdownField(label=_("Introduction (optional)"), rows=4, required=False)
    budget = AmountField(
        label=_("Budget (optional)"),
        help_text=_("All the money to spend. Once there is a vote, change it there too."),
        required=False,
    )
    currency = forms.ChoiceField(label=_("Currency"), choices=currency_choices)
    proposals_open_at = WallTimeField(
        label=_("Proposals open (optional)"),
        help_text=_("Nobody can propose until this is set and has passed."),
        required=False,
    )
    proposals_close_at = WallTimeField(
        label=_("Proposals close (optional)"),
        help_text=_("If this is empty, they stay open until the vote starts."),
        required=False,
    )
    support_closes_at = WallTimeField(
        label=_("Support closes (optional)"),
        help_text=_("If this is empty, it closes with the proposals."),
        required=False,
    )
    review_ends_at = WallTimeField(
        label=_("Decisions are due (optional)"),
        help_text=_("Tells people when to expect an answer. You can still decide after it."),
        required=False,
    )
    timezone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices)
    highest_cost = AmountField(label=_("Most that one project may cost (optional)"), required=False)
    supports_needed = forms.IntegerField(
        label=_("Supporters that a proposal needs"),
        help_text=_("Use 0 if it needs none."),
        min_value=0,
        max_value=MAX_COUNT,
        initial=0,
    )
    appeal_days = forms.IntegerField(
        label=_("Days in which to appeal"),
        help_text=_("Counted from the day a proposal is turned down."),
        min_value=1,
        max_value=365,
        initial=14,
    )
    categories = CategoriesField(
        label=_("Topics (optional)"),
        help_text=_("One on each line, such as Parks or Safer streets."),
        required=False,
    )
    rules = MarkdownField(label=_("Further rules (optional)"), rows=6, required=False)

    @classmethod
    def starting(cls, organisation: Organisation, data: QueryDict | None) -> "ProcessForm":
        initial = {"timezone": organisation.timezone, "currency": organisation.currency}
        return cls(data, initial=initial)

    @classmethod
    def changing(cls, process: Process, data: QueryDict | None) -> "ProcessForm":
        initial = {name: getattr(process, name) for name in cls.base_fields}
        for name in DATES:
            initial[name] = initial[name] and timezone.make_naive(initial[name], process.zone)
        form = cls(data, initial=initial)
        if process.election is None and (votes := linkable_votes(process)).exists():
            form.fields["election"] = forms.ModelChoiceField(
                votes,
                label=_("Use a vote that you have drafted (optional)"),
                help_text=_("If you choose none, one is made when you fill the ballot."),
                empty_label=_("None"),
                required=False,
            )
        return form

    def clean(self) -> None:
        budget, highest = self.cleaned_data.get("budget"), self.cleaned_data.get("highest_cost")
        if budget and highest and highest > budget:
            self.add_error("highest_cost", _("One project cannot cost more than the whole budget."))
        if "timezone" in self.cleaned_data:
            self._clean_dates(ZoneInfo(self.cleaned_data["timezone"]))

    def _clean_dates(self, zone: ZoneInfo) -> None:
        latest: datetime | None = None
        for name in DATES:
            if wall := self.cleaned_data.get(name):
                try:
                    when = self.cleaned_data[name] = WallTimeField.in_zone(wall, zone)
                except forms.ValidationError as error:
                    self.add_error(name, error)
                    continue
                if latest and (when < latest or (when == latest and name == DATES[1])):
                    self.add_error(name, _("Choose a time after the dates above."))
                latest = max(when, latest or when)
        for needed, later, advice in [
            (*DATES[0:2], _("Say when proposals open, as you have said when they close.")),
            (*DATES[1:3], _("Say when proposals close, as you have said when support closes.")),
        ]:
            is_empty = needed not in self.errors and not self.cleaned_data[needed]
            if is_empty and self.cleaned_data.get(later):
                self.add_error(needed, advice)
