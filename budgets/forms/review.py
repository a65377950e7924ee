"""Finding proposals, and the forms for what staff do to those that they chose."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from budgets.actions import reviewing
from budgets.models import Ground, Process, Proposal, Standing
from budgets.review.queue import ORDERS, reviewers_of
from elections.formatting import money
from elections.forms.fields import AmountField, FormKeyField, ReasonField
from foundation.access.models import User

PUBLIC_REASON = _("Everyone can read this, and the author gets it by email.")


class FilterForm(forms.Form):
    q = forms.CharField(label=_("Words or a number"), max_length=200, required=False)
    standing = forms.ChoiceField(label=_("Status"), required=False)
    district = forms.ChoiceField(label=_("District"), required=False)
    category = forms.ChoiceField(label=_("Topic"), required=False)
    reviewer = forms.ChoiceField(label=_("Reviewer"), required=False)
    only = forms.ChoiceField(label=_("Cost and support"), required=False)
    order = forms.ChoiceField(
        label=_("Order"), required=False, choices=[(key, way[0]) for key, way in ORDERS.items()]
    )

    def __init__(self, process: Process, data: QueryDict) -> None:
        super().__init__(data)
        standings = [choice for choice in Standing.choices if choice[0] != Standing.DRAFT]
        districts = list(process.districts.values_list("pk", "name"))
        support = [("supported", _("Enough support")), ("unsupported", _("Too little support"))]
        choices: dict[str, list[Any]] = {
            "standing": [*standings, ("hidden", _("Hidden"))],
            "district": [*districts, ("none", _("No district"))] if districts else [],
            "category": [(name, name) for name in process.categories],
            "reviewer": [("none", _("Nobody")), *((u.pk, str(u)) for u in reviewers_of(process))],
            "only": [("uncosted", _("No cost yet")), *(support if process.supports_needed else [])],
        }
        for name, some in choices.items():
            if some:
                self.fields[name].choices = [("", _("Any")), *some]  # type: ignore[attr-defined]
            else:
                del self.fields[name]


class Task(forms.Form):
    """Something to do to the chosen proposals. A kind of task is a line in `TASKS`."""

    title: Any
    button: Any
    lead: Any = ""
    most = 20_000
    names_each = False
    """Its fields name the proposals, so the page need not."""

    def __init__(self, process: Process, proposals: list[Proposal], data: QueryDict | None) -> None:
        super().__init__(data)
        self.process, self.proposals = process, proposals
        self.numbers = [proposal.number or 0 for proposal in proposals]
        self.prepare()

    def prepare(self) -> None:
        """Fill in what depends on the proposals."""

    def carry_out(self, actor: User) -> None:
        raise NotImplementedError


def _named(proposal: Proposal) -> str:
    title = gettext("Hidden") if proposal.is_hidden else Truncator(proposal.title).chars(90)
    return gettext("No. %(number)s: %(title)s") % {"number": proposal.number, "title": title}


class Admit(Task):
    title, button = _("Admit to the vote"), _("Admit")
    reason = ReasonField(label=_("Reason (optional)"), help_text=PUBLIC_REASON, required=False)
    at_rough_cost = forms.BooleanField(
        label=_("Where no cost is set, use the author’s rough cost"), required=False
    )

    def prepare(self) -> None:
        if all(proposal.cost or not proposal.rough_cost for proposal in self.proposals):
            del self.fields["at_rough_cost"]

    def carry_out(self, actor: User) -> None:
        reviewing.admit(self.process, actor, self.numbers, **self.cleaned_data)


class Reject(Task):
    title, button = _("Reject, with a reason"), _("Reject")
    reason = ReasonField(label=_("Reason"), help_text=PUBLIC_REASON)

    def carry_out(self, actor: User) -> None:
        reviewing.reject(self.process, actor, self.numbers, **self.cleaned_data)


class Reopen(Task):
    title, button = _("Take back the decision"), _("Reopen")
    lead = _("They wait for review again, and leave the ballot.")
    reason = ReasonField(label=_("Reason"), help_text=PUBLIC_REASON)

    def carry_out(self, actor: User) -> None:
        reviewing.reopen(self.process, actor, self.numbers, **self.cleaned_data)


class Cost(Task):
    title, button, most = _("Work out the cost"), _("Set costs"), 100
    names_each = True
    lead = _("This is the cost that voters see. An empty box changes nothing.")

    def prepare(self) -> None:
        for proposal in self.proposals:
            hint = gettext("In %(currency)s.") % {"currency": self.process.currency}
            if proposal.rough_cost:
                rough = money(proposal.rough_cost, self.process.currency)
                hint += " " + gettext("The author’s rough cost is %(cost)s.") % {"cost": rough}
            self.fields[f"cost_{proposal.number}"] = AmountField(
                label=_named(proposal), help_text=hint, initial=proposal.cost, required=False
            )

    def carry_out(self, actor: User) -> None:
        typed = {number: self.cleaned_data[f"cost_{number}"] for number in self.numbers}
        reviewing.set_costs(self.process, actor, {n: cost for n, cost in typed.items() if cost})


class Assign(Task):
    title, button = _("Choose a reviewer"), _("Assign")

    def prepare(self) -> None:
        self.fields["reviewer"] = forms.ModelChoiceField(
            reviewers_of(self.process), label=_("Reviewer"), empty_label=_("Nobody"), required=False
        )
        if len(current := {proposal.reviewer_id for proposal in self.proposals}) == 1:
            self.initial = {"reviewer": current.pop()}

    def carry_out(self, actor: User) -> None:
        reviewing.assign(self.process, actor, self.numbers, self.cleaned_data["reviewer"])


class Merge(Task):
    title, button, most = _("Join similar proposals"), _("Join"), 50
    names_each = True
    lead = _("All support moves to the one that stays, once for each person. This is final.")
    reason = ReasonField(label=_("Reason (optional)"), help_text=PUBLIC_REASON, required=False)

    def prepare(self) -> None:
        self.fields["into"] = forms.TypedChoiceField(
            label=_("Which one stays?"),
            choices=[(proposal.number, _named(proposal)) for proposal in self.proposals],
            coerce=int,
            widget=forms.RadioSelect,
        )
        self.order_fields(["into"])

    def carry_out(self, actor: User) -> None:
        reviewing.merge(self.process, actor, self.numbers, **self.cleaned_data)


TASKS: dict[str, type[Task]] = {
    "admit": Admit,
    "reject": Reject,
    "cost": Cost,
    "assign": Assign,
    "merge": Merge,
    "reopen": Reopen,
}


class AssessmentForm(forms.Form):
    note = forms.CharField(
        label=_("Note for other staff"),
        help_text=_("The author and the public do not see it."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    is_citywide = forms.BooleanField(
        label=_("The whole city votes on it, not only its district"), required=False
    )


class AnswerForm(forms.Form):
    upheld = forms.TypedChoiceField(
        label=_("Your answer"),
        choices=[("yes", _("Admit the proposal")), ("no", _("Keep it rejected"))],
        coerce=lambda value: value == "yes",
        widget=forms.RadioSelect,
    )
    reason = ReasonField(label=_("Reason"), help_text=PUBLIC_REASON)


class BudgetForm(forms.Form):
    budget = AmountField(
        label=_("Budget"),
        help_text=_("All the money to spend. You can give districts budgets of their own later."),
        error_messages={"required": _("Enter the budget.")},
    )


class AppealForm(forms.Form):
    text = forms.CharField(
        label=_("Why should the decision change?"),
        help_text=_("Only the organisers read this. Their answer is public."),
        max_length=5000,
        widget=forms.Textarea({"rows": 6}),
        error_messages={"required": _("Say why the decision should change.")},
    )


class ReportForm(forms.Form):
    form_key = FormKeyField()
    ground = forms.ChoiceField(
        label=_("What is wrong with it?"),
        choices=Ground.choices,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose what is wrong.")},
    )
    text = forms.CharField(
        label=_("Tell us more (optional)"),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class HideForm(forms.Form):
    reason = ReasonField(
        label=_("Reason for hiding it"),
        help_text=_("It goes to the author and into the audit log. Do not repeat what you hide."),
    )
