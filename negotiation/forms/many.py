"""The forms of a choice for many and of a division."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from negotiation.models import Party, Plan


class ChoiceTerms(forms.Form):
    rule = forms.ChoiceField(
        label=_("What should the mediator propose?"),
        choices=[
            ("greatest_sum", _("The option with the highest total score")),
            ("nash", _("A balance between the total and those who like it least (Nash)")),
            ("leximin", _("The option that is best for whoever likes it least")),
        ],
        initial="greatest_sum",
        widget=forms.RadioSelect,
    )
    needed = forms.ChoiceField(
        label=_("How many must accept an option to settle it?"),
        help_text=_("Counted among the people who gave their scores."),
        choices=[
            ("all", _("Everybody")),
            ("two_thirds", _("At least two thirds")),
            ("most", _("More than half")),
        ],
        initial="all",
        widget=forms.RadioSelect,
    )


class PointsForm(forms.Form):
    """A number for each item. An empty box counts as 0."""

    def __init__(self, items: Sequence[str], top: int, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        wrong = gettext("Enter a whole number from 0 to %(top)s.") % {"top": top}
        for place, name in enumerate(items):
            self.fields[f"item{place}"] = forms.IntegerField(
                label=name,
                min_value=0,
                max_value=top,
                required=False,
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), wrong),
                widget=forms.NumberInput({"inputmode": "numeric", "placeholder": "0"}),
            )

    def clean(self) -> None:
        if not self.errors and not any(self.points):
            raise forms.ValidationError(
                gettext("Every number is 0. Give more than 0 to at least one item.")
            )

    @property
    def points(self) -> list[int]:
        return [self.cleaned_data[name] or 0 for name in self.fields]

    @property
    def typed(self) -> dict[str, str]:
        return {name: self.data.get(name, "")[:20] for name in self.fields}


def _pick(label: str, choices: Sequence[tuple[Any, str]], **kwargs: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, **kwargs
    )


class DoubtForm(forms.Form):
    def __init__(
        self, items: Sequence[str], party: Party, proposal: Plan, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        listed = list(enumerate(items))
        prompt = ("", gettext("Choose…"))
        if party.case.kind == party.case.Kind.CHOICE:
            rest = [item for item in listed if item[0] != proposal.picks[0]]
            self.fields["wanted"] = _pick(gettext("Why not this option?"), [prompt, *rest])
            return
        mine = [item for item in listed if proposal.picks[item[0]] == party.pk]
        rest = [item for item in listed if proposal.picks[item[0]] != party.pk]
        self.fields["wanted"] = _pick(gettext("Why not give me this?"), [prompt, *rest])
        self.fields["given"] = _pick(
            gettext("In return I would give up"), [("", gettext("Nothing")), *mine], required=False
        )


class CounterForm(forms.Form):
    """Another option or, where there are heirs, an owner for each good."""

    def __init__(
        self, items: Sequence[str], heirs: Sequence[Party], start: Plan, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        if not heirs:
            options = [("", gettext("Choose…")), *enumerate(items)]
            self.fields["option"] = _pick(gettext("I propose"), options)
            return
        owners = [*((heir.pk, heir.name) for heir in heirs), ("", gettext("Nobody"))]
        for place, (name, pick) in enumerate(zip(items, start.picks, strict=True)):
            self.fields[f"owner{place}"] = _pick(name, owners, initial=pick, required=False)

    @property
    def picks(self) -> list[int | None]:
        return [self.cleaned_data[name] for name in self.fields]


class StanceForm(forms.Form):
    plan = forms.IntegerField(min_value=0, max_value=10**6, required=False)
