from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from budgets.models import Process, Standing
from budgets.proposals.listing import Order


class FindingForm(forms.Form):
    q = forms.CharField(
        label=_("Search for words or a number"),
        max_length=200,
        required=False,
        widget=forms.SearchInput,
    )
    district = forms.ChoiceField(label=_("District"), required=False)
    category = forms.ChoiceField(label=_("Topic"), required=False)
    standing = forms.ChoiceField(
        label=_("Status"),
        required=False,
        choices=[
            ("", _("All current")),
            *(choice for choice in Standing.choices if choice[0] != Standing.DRAFT),
        ],
    )
    order = forms.ChoiceField(label=_("Order"), required=False, choices=Order.choices)

    def __init__(self, *args: Any, process: Process) -> None:
        super().__init__(*args)
        self._offer("district", [(d.pk, process.named(d.name)) for d in process.districts.all()])
        self._offer("category", [(name, process.named(name)) for name in process.categories])

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("All")), *choices]
        if not choices:
            del self.fields[name]

    @property
    def is_narrowed(self) -> bool:
        return bool(set(self.changed_data) - {"q"})
