"""Limits on which projects can win together."""

from fractions import Fraction
from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from elections.forms.fields import AmountField
from elections.models import Contest


class LimitsForm(forms.Form):
    """A limit for each category, and the groups of projects of which only one can win."""

    def __init__(self, contest: Contest, data: QueryDict | None) -> None:
        super().__init__(data)
        options = {option.key: option for option in contest.options.all()}
        used = {name for option in options.values() for name in option.categories}
        # Fields are named for their content, so that a form left open cannot limit the wrong thing.
        self.categories = {_name("limit", n): n for n in sorted({*used, *contest.category_limits})}
        for field, name in self.categories.items():
            self.fields[field] = AmountField(label=name, required=False)
            if name in contest.category_limits:
                self.initial[field] = Fraction(contest.category_limits[name])
        self.groups = {_name("drop", "\n".join(group)): group for group in contest.exclusive}
        for field, group in self.groups.items():
            label = gettext("Remove this group: %(options)s") % {
                "options": ", ".join(options[key].title for key in group)
            }
            self.fields[field] = forms.BooleanField(label=label, required=False)
        self.fields["group"] = forms.MultipleChoiceField(
            label=gettext("Add a group"),
            help_text=gettext("Tick two or more. Save, and you can add another group."),
            choices=[(key, option.title) for key, option in options.items()],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    @property
    def category_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.categories]

    @property
    def group_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.groups, "group")]

    def clean_group(self) -> list[str]:
        group = sorted(set(self.cleaned_data["group"]))
        if len(group) == 1:
            raise forms.ValidationError(gettext("A group needs at least two projects."))
        return group

    @property
    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        groups = [group for field, group in self.groups.items() if not data[field]]
        if data["group"] and data["group"] not in groups:
            groups.append(data["group"])
        limits = {name: str(data[field]) for field, name in self.categories.items() if data[field]}
        return {"category_limits": limits, "exclusive": groups}


def _name(prefix: str, content: str) -> str:
    return f"{prefix}-{sha256(content.encode()).hexdigest()[:12]}"
