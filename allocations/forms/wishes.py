"""A person's own rows. How each list is asked for follows from its columns."""

import hashlib
import math
from fractions import Fraction

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from allocations import lists
from allocations.engine.sheets import Column, Json, Sheet
from allocations.forms.rows import MOST_ROWS, Rows, as_json, field_for
from allocations.models import Person

SCALE = 10
MOST_RATED = 30
"""With more to choose from, people name the few that they care about."""


class SharingForm(forms.Form):
    shares_numbers = forms.BooleanField(
        label=_("Others may see my numbers when they ask “why not?”"),
        help_text=_("Otherwise yours are only part of a total. You can change this at any time."),
        required=False,
    )


class Section:
    def __init__(self, form: forms.Form, person: Person, sheet: Sheet) -> None:
        allocation = person.allocation
        self.form, self.sheet, self.title = form, sheet, gettext(sheet.title)
        self.columns = [column for column in sheet.columns if column.name != sheet.owner]
        self.rows: Rows | None = None
        self.asked: dict[str, str] = {}
        """Each field's name, and what it is about."""
        own, (first, *rest) = lists.rows_of(person, sheet), self.columns
        entered = allocation.data.get(sheet.name, [])
        limits = {c.name: _limits(c, entered + own) for c in self.columns if c.private}
        self.hint = " ".join(_hint(c, limits[c.name]) for c in self.columns if c.private)
        kind = allocation.declaration
        choices = list(lists.names_in(kind, allocation.data).get(first.refers, {}).values())
        if first.refers == kind.sheets[0].name:
            choices.remove(person.name)
        is_typed = len(choices) > MOST_RATED and len(own) <= MOST_ROWS
        if form.is_bound:  # The list may have grown since the form was shown.
            is_typed = f"{sheet.name}-0-{first.name}" in form.data
        if first.refers and not rest:
            self.asked[sheet.name] = ""
            form.fields[sheet.name] = forms.MultipleChoiceField(
                label=gettext("Tick any that are out of the question"),
                choices=[(name, allocation.named(name).marked) for name in choices],
                initial=[row[first.name] for row in own],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        elif first.refers and len(rest) == 1 and not is_typed:
            given = {row[first.name]: row[rest[0].name] for row in own}
            for name in choices:
                field = f"{sheet.name}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
                self.asked[field] = name
                form.fields[field] = field_for(
                    rest[0],
                    label=allocation.named(name).marked,
                    initial=given.get(name),
                    **limits.get(rest[0].name, {}),
                )
        else:
            self.rows = Rows(form, allocation, sheet, own, {sheet.owner: person.name}, limits)
        self.is_too_long = self.rows is not None and len(own) > MOST_ROWS
        self.own = own

    @property
    def fields(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.asked]

    def read(self) -> list[Json]:
        answers, first = self.form.cleaned_data, self.columns[0].name
        if self.rows:
            return self.own if self.is_too_long else self.rows.read()
        if len(self.columns) == 1:
            return [{first: name} for name in answers.get(self.sheet.name, [])]
        return [
            {first: name, self.columns[1].name: as_json(answers[field])}
            for field, name in self.asked.items()
            if answers.get(field)
        ]


def _limits(column: Column, entered: list[Json]) -> Json:
    """One scale for all, so that nobody wins by writing a bigger number. The organiser's numbers
    can widen it."""
    top = max([SCALE, *(math.ceil(abs(Fraction(row[column.name]))) for row in entered)])
    return {"min_value": max(column.low, -top), "max_value": min(column.high, top)}


def _hint(column: Column, limits: Json) -> str:
    if limits["min_value"] < 0:
        template = gettext(
            "Give a number from %(min_value)s (rather not) to %(max_value)s (very much). "
            "Leave out any that you do not mind about."
        )
    else:
        template = gettext("Under “%(label)s”, give a number from 0 to %(max_value)s (the most).")
    return template % (limits | {"label": gettext(column.label)})


class WishesForm(SharingForm):
    def __init__(self, person: Person, data: QueryDict | None) -> None:
        super().__init__(data, initial={"shares_numbers": person.shares_numbers})
        sheets = [sheet for sheet in person.allocation.declaration.sheets if sheet.owner]
        self.sections = [Section(self, person, sheet) for sheet in sheets]
        self.has_numbers = any(column.private for sheet in sheets for column in sheet.columns)

    def clean(self) -> Json:
        wishes = {section.sheet.name: section.read() for section in self.sections}
        return self.cleaned_data | {"wishes": wishes}
