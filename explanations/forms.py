from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from elections.models import Option
from explanations.marking import Marking
from explanations.queries import Explained
from explanations.searching import matches, searched_text


class PairForm(forms.Form):
    """Its lists are written out by the template: a widget takes too long over hundreds."""

    one = forms.TypedChoiceField(label=gettext_lazy("Why this one"), coerce=int)
    other = forms.TypedChoiceField(label=gettext_lazy("And not this one"), coerce=int)

    def __init__(self, explained: Explained, data: QueryDict | None) -> None:
        super().__init__(data)
        self.keys = {option.pk: key for key, option in explained.options.items()}
        for field in self.fields.values():
            assert isinstance(field, forms.ChoiceField)
            field.choices = list(self.keys.items())
            choose = gettext("Choose an option from the list.")
            field.error_messages |= {"required": choose, "invalid_choice": choose}

    def clean(self) -> dict[str, Any]:
        chosen = {name: self.keys[pk] for name, pk in self.cleaned_data.items()}
        if len(chosen) == 2 and chosen["one"] == chosen["other"]:
            self.add_error("other", gettext("Choose two different options."))
        return chosen


@dataclass(frozen=True)
class Line:
    option: Option
    name: str
    value: str
    text: str
    is_found: bool


class MadeUpBallotForm(forms.Form):
    """Any ballot at all: the limits of the real one would only stand in a curious reader's way."""

    def __init__(self, explained: Explained, marking: Marking, data: QueryDict | None) -> None:
        self.typed = data or QueryDict()
        # A search sends the marks too, and gets them back unjudged.
        super().__init__(data if "follow" in self.typed else None)
        self.options, self.marking = explained.options, marking
        self.words = self.typed.get("words", "")

    def lines(self) -> Iterator[Line]:
        for option in sorted(
            self.options.values(), key=lambda option: option.shown("title").casefold()
        ):
            name = f"mark-{option.pk}"
            value, text = self.typed.get(name, ""), searched_text(option)
            yield Line(option, name, value, text, matches(option, self.words))

    def clean(self) -> dict[str, Any]:
        typed = {line.option.key: line.value.strip() for line in self.lines()}
        numbers = {key: self._number(key, value) for key, value in typed.items() if value}
        marks = {key: number for key, number in numbers.items() if number}
        if not marks:
            raise forms.ValidationError(gettext("Choose at least one option."))
        return {"marks": self._from_ranks(marks) if self.marking["kind"] == "ranks" else marks}

    def _number(self, key: str, value: str) -> int:
        most = self.marking["most"]
        try:
            number: int = forms.IntegerField(min_value=0, max_value=most).clean(value)
        except forms.ValidationError:
            raise forms.ValidationError(
                gettext("For “%(title)s”, enter a whole number up to %(most)s, or nothing."),
                params={"title": self.options[key].shown("title"), "most": most},
            ) from None
        return number

    def _from_ranks(self, ranks: dict[str, int]) -> dict[str, int]:
        if sorted(ranks.values()) != list(range(1, len(ranks) + 1)):
            raise forms.ValidationError(
                gettext("Number your choices 1, 2, 3 and so on. Use each number once.")
            )
        top = self.marking["top"] or len(ranks)
        return {key: top + 1 - rank for key, rank in ranks.items()}
