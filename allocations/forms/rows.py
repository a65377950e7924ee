"""Fields for a list's rows, made from its declaration."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext

from allocations import lists
from allocations.engine.reading import DECIMALS, LONGEST_NAME, RowError, clean_rows
from allocations.engine.sheets import Column, Json, Sheet
from allocations.models import Allocation

MOST_ROWS = 200
"""A longer list is changed as a spreadsheet."""
BLANK_ROWS = 5


def field_for(column: Column, **given: Any) -> forms.Field:
    options: Json = {"label": gettext(column.label), "required": False, **given}
    if not column.numeric:
        attrs = {"list": f"names-{column.refers}", "autocomplete": "off"} if column.refers else {}
        return forms.CharField(max_length=LONGEST_NAME, widget=forms.TextInput(attrs), **options)
    options = {"min_value": column.low, "max_value": column.high, **options}
    if column.holds == "whole":
        return forms.IntegerField(**options)
    widget = forms.NumberInput({"step": "any"})
    return forms.DecimalField(decimal_places=DECIMALS, widget=widget, **options)


class Rows:
    """Adds a row of fields to `form` for each of `rows`, and some blank ones."""

    def __init__(
        self,
        form: forms.Form,
        allocation: Allocation,
        sheet: Sheet,
        rows: list[Json],
        given: Mapping[str, str] | None = None,
        limits: Mapping[str, Json] | None = None,
    ) -> None:
        """`given` holds the cells that are not asked for, and `limits` some columns' bounds."""
        self.form, self.sheet, self.given = form, sheet, dict(given or {})
        self.kind = allocation.declaration
        self.names = lists.names_in(self.kind, allocation.data)
        self.columns = [column for column in sheet.columns if column.name not in self.given]
        length = len(rows) + BLANK_ROWS
        if form.is_bound:
            first = self.columns[0].name
            length = len(list(takewhile(lambda n: self._name(n, first) in form.data, count())))
        self.length = min(length, MOST_ROWS + BLANK_ROWS)
        for number in range(self.length):
            row = rows[number] if number < len(rows) else {}
            for column in self.columns:
                field = field_for(
                    column, initial=row.get(column.name), **(limits or {}).get(column.name, {})
                )
                if column.default:
                    field.widget.attrs["placeholder"] = column.default
                form.fields[self._name(number, column.name)] = field
            if row:
                remove = forms.BooleanField(label=gettext("Remove"), required=False)
                form.fields[self._name(number, "remove")] = remove

    def _name(self, number: int, column: str) -> str:
        return f"{self.sheet.name}-{number}-{column}"

    @property
    def suggestions(self) -> dict[str, list[str]]:
        return {c.refers: list(self.names[c.refers].values()) for c in self.columns if c.refers}

    @property
    def lines(self) -> list[list[forms.BoundField]]:
        parts = [*(column.name for column in self.columns), "remove"]
        names = ([self._name(number, part) for part in parts] for number in range(self.length))
        return [[self.form[name] for name in line if name in self.form.fields] for line in names]

    def read(self) -> list[Json]:
        """For the form's `clean`. A fault becomes the error of its field, or of its row's first."""
        form, rows, firsts = self.form, [], []
        for number in range(self.length):
            names = {column: self._name(number, column.name) for column in self.columns}
            if form.cleaned_data.get(self._name(number, "remove")):
                for name in names.values():
                    form.errors.pop(name, None)
                continue
            cells = {column: form.cleaned_data.get(name) for column, name in names.items()}
            if any(name in form.errors for name in names.values()):
                continue
            if len(empty := [c for c, cell in cells.items() if cell in (None, "")]) == len(cells):
                continue
            if needed := [column for column in empty if column.default is None]:
                form.add_error(names[needed[0]], gettext("Fill this in, or empty the whole row."))
                continue
            rows.append(self.given | {column.name: as_json(cell) for column, cell in cells.items()})
            firsts.append(names[self.columns[0]])
        try:
            rows = clean_rows(self.sheet, rows)
            if not self.kind.sheets[0].implied or self.names[self.kind.sheets[0].name]:
                lists.check_names(self.kind, self.sheet, rows, self.names)
        except RowError as error:
            form.add_error(firsts[error.row - 1], error.cause.render(gettext))
        return rows


def as_json(cell: object) -> object:
    return format(cell, "f") if isinstance(cell, Decimal) else cell
