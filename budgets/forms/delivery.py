from datetime import date
from typing import Any

from django import forms
from django.core.validators import MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from budgets.models import Progress, Project
from elections.forms.fields import AmountField, FormKeyField


class SpendingField(AmountField):
    may_be_zero = True


class UpdateForm(forms.Form):
    key = FormKeyField()
    text = forms.CharField(
        label=_("What has happened?"),
        help_text=_("Everyone can read this."),
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 4}),
    )
    # Not the present status by default, which would undo what a colleague posted meanwhile.
    progress = forms.ChoiceField(
        label=_("Status"),
        choices=[("", _("No change")), *Progress.choices],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
    spent = SpendingField(required=False)
    day = forms.DateField(
        label=_("Date"),
        initial=timezone.localdate,
        validators=[MinValueValidator(date(2000, 1, 1))],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def __init__(self, *args: Any, project: Project) -> None:
        super().__init__(*args)
        currency = {"currency": project.process.currency}
        self.fields["spent"].label = gettext("Spent so far, in %(currency)s") % currency
        self.fields["spent"].help_text = gettext("The whole amount, not just what is new.")


class BudgetForm(forms.Form):
    budget = AmountField(label=_("Budget"))


class FollowForm(forms.Form):
    email = forms.EmailField(
        label=_("Email address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )
