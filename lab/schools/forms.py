"""A budget and a cost for each link, from which a draft vote is made."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elections.engine.formats.options import OptionRow
from elections.forms.fields import AmountField, FormKeyField
from foundation.access.forms import currency_choices
from lab.schools.links import NewLink


class LinksVoteForm(forms.Form):
    key = FormKeyField()
    title = forms.CharField(label=_("Title"), max_length=200, initial=_("New transport links"))
    budget = AmountField(label=_("Budget"), help_text=_("All the money to spend."))
    currency = forms.ChoiceField(label=_("Currency"), choices=currency_choices)
    cost_per_km = AmountField(
        label=_("Cost of one kilometre"),
        help_text=_(
            "A link with no cost of its own gets an estimate: this times its length in a "
            "straight line. Voters are told that it is an estimate."
        ),
        required=False,
    )

    def __init__(self, links: Sequence[NewLink], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.links = {f"cost_{link.number}": link for link in links}
        self.is_measured = links[0].kilometres is not None
        self.kilometres = sum(link.kilometres or 0 for link in links)
        if not self.is_measured:
            del self.fields["cost_per_km"]
        for name, link in self.links.items():
            self.fields[name] = AmountField(
                label=f"{link.number}. {link.title}",
                help_text=link.length,
                required=not self.is_measured,
                error_messages={"required": _("Enter its cost.")},
            )
        self.options: list[OptionRow] = []

    def cost_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.links]

    def clean(self) -> None:
        rate = self.cleaned_data.get("cost_per_km")
        for name, link in self.links.items():
            if cost := self.cleaned_data.get(name):
                self.options.append(_option(link, cost, is_estimate=False))
            elif name not in self.errors and "cost_per_km" not in self.errors:
                try:
                    self.options.append(_option(link, self._estimate(name, rate), is_estimate=True))
                except forms.ValidationError as error:
                    self.add_error("cost_per_km", error)

    def _estimate(self, name: str, rate: Fraction | None) -> Fraction:
        """To the metre, then up to a whole amount, and within the limits of a typed cost."""
        if rate is None:
            raise forms.ValidationError(_("Enter this, or a cost for every link."))
        metres = max(round(1000 * (self.links[name].kilometres or 0)), 1)
        return Fraction(self.fields[name].clean(str(math.ceil(rate * metres / 1000))))


def _option(link: NewLink, cost: Fraction, *, is_estimate: bool) -> OptionRow:
    sentences = [gettext("A new transport link, running both ways.")]
    if link.length:
        sentences.append(gettext("Its ends are %(length)s apart.") % {"length": link.length})
    if link.schools:
        aim = gettext("It is meant to make %(schools)s easier to reach.")
        sentences.append(aim % {"schools": link.schools})
    if is_estimate:
        sentences.append(gettext("The cost is an estimate from its length."))
    return OptionRow(link.number, str(link.number), link.title, " ".join(sentences), cost)
