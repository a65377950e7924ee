"""What an organiser fills in to step into a vote that has opened."""

from datetime import UTC, datetime

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from elections.forms.fields import FormKeyField, ReasonField, WallTimeField
from elections.models import Election, Option


class ReasonForm(forms.Form):
    reason = ReasonField(label=_("Reason"))
    form_key = FormKeyField()

    def __init__(self, election: Election, data: QueryDict | None) -> None:
        super().__init__(data)
        self.election = election


class ExtendForm(ReasonForm):
    until = WallTimeField(label=_("New closing time"))
    field_order = ["form_key", "until"]

    def __init__(self, election: Election, data: QueryDict | None) -> None:
        super().__init__(election, data)
        hint = _("By the clocks in %(zone)s.") % {"zone": election.timezone}
        self.fields["until"].help_text = hint

    def clean_until(self) -> datetime:
        until = WallTimeField.in_zone(self.cleaned_data["until"], self.election.zone)
        until, now = until.astimezone(UTC), timezone.now()
        key = self.cleaned_data.get("form_key")
        is_repeat = self.election.public_acts.filter(form_key=key).exists()
        if until <= max(now, self.election.closes_at or now) and not is_repeat:
            raise forms.ValidationError(
                _("Choose a time that is still to come, and later than the one set.")
            )
        return until


class AnnulForm(ReasonForm):
    sure = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick this box if you are sure.")},
    )


class OptionField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, option: Option) -> str:
        contest = option.contest.title or option.contest.district
        return f"{option.title} ({contest})" if contest else option.title


class WithdrawForm(ReasonForm):
    option = OptionField(
        None,
        label=_("Option to withdraw"),
        empty_label=_("Choose one"),
        error_messages={"required": _("Choose an option.")},
    )
    field_order = ["option"]

    def __init__(self, election: Election, data: QueryDict | None) -> None:
        super().__init__(election, data)
        contests = [contest for contest in election.contests.all() if not contest.is_motion]
        options = Option.objects.filter(contest__in=contests).select_related("contest")
        if data is None:  # A form sent twice names one that is withdrawn by now.
            options = options.filter(withdrawn=False)
        self.fields["option"].queryset = options.order_by("contest", "title")  # type: ignore[attr-defined]
