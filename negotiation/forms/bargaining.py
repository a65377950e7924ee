from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.defaultfilters import floatformat
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy

from negotiation.engine.agents import AGENTS
from negotiation.engine.scenario import Domain, Outcome, Preferences

AGENT_CHOICES = [
    (name, format_lazy("{}. {}", gettext_lazy(agent.title), gettext_lazy(agent.description)))
    for name, agent in AGENTS.items()
]


def points(utility: Fraction | float) -> str:
    return floatformat(round(100 * float(utility), 1), -1)


def deadline_field() -> forms.IntegerField:
    return forms.IntegerField(
        label=gettext_lazy("Most offers in all"),
        help_text=gettext_lazy("The two sides take turns. The last offer can still be accepted."),
        min_value=2,
        max_value=200,
        initial=20,
    )


class TermsForm(forms.Form):
    agent = forms.ChoiceField(
        label=gettext_lazy("Who is on the other side?"),
        choices=[
            ("", gettext_lazy("A second person")),
            *(
                (name, format_lazy("{}: {}", gettext_lazy("The computer"), words))
                for name, words in AGENT_CHOICES
            ),
        ],
        widget=forms.RadioSelect,
        required=False,
        initial="",
    )
    deadline = deadline_field()


class MoveForm(forms.Form):
    seen = forms.IntegerField(min_value=0, widget=forms.HiddenInput)


class OfferForm(MoveForm):
    """Each level is labelled with what it is worth to the person who fills this in."""

    def __init__(
        self, data: QueryDict | None, domain: Domain, own: Preferences, start: Outcome, seen: int
    ) -> None:
        super().__init__(data, initial={"seen": seen})
        self.names = [f"issue_{place}" for place in range(len(domain.issues))]
        label = gettext("%(level)s (points: %(points)s)")
        for name, issue, worth, first in zip(
            self.names, domain.issues, own.worth, start, strict=True
        ):
            attributes: dict[str, Any] = {"data-worth": " ".join(str(float(w)) for w in worth)}
            self.fields[name] = forms.TypedChoiceField(
                label=issue.name,
                choices=[
                    (place, label % {"level": level, "points": points(worth[place])})
                    for place, level in enumerate(issue.levels)
                ],
                coerce=int,
                initial=first,
                widget=forms.Select(attributes),
            )

    def outcome(self) -> Outcome:
        return tuple(self.cleaned_data[name] for name in self.names)
