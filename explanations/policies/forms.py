"""Questions to the car. All are asked by GET, so that an answer has an address."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from driving.engine import street
from driving.engine.levels import NEUTRAL, Levels
from driving.engine.records import replayed
from explanations.engine.policies.car import ACTIONS, FULLEST, TITLES
from explanations.engine.policies.discretisers import Discretiser
from foundation.fields import invalid_if_refused

LEVELS = {
    -2: _("Much less (−2)"),
    -1: _("Less (−1)"),
    0: _("As usual (0)"),
    1: _("More (+1)"),
    2: _("Much more (+2)"),
}


class LevelsForm(forms.Form):
    speed = forms.TypedChoiceField(label=_("Cares about speed"), choices=LEVELS, coerce=int)
    position = forms.TypedChoiceField(label=_("Cares about getting on"), choices=LEVELS, coerce=int)
    steering = forms.TypedChoiceField(
        label=_("Cares about smooth steering"), choices=LEVELS, coerce=int
    )

    def __init__(self, given: Mapping[str, Any], usual: Levels = NEUTRAL, prefix: str = "") -> None:
        start = f"{prefix}-" if prefix else ""
        defaults = {start + term: level for term, level in usual._asdict().items()}
        super().__init__({**defaults, **given}, prefix=prefix)

    @property
    def levels(self) -> Levels:
        return Levels(*(self.cleaned_data[term] for term in Levels._fields))


class CarForm(LevelsForm):
    facts = forms.ChoiceField(
        label=_("Facts that the answers may use"),
        choices=lambda: [(name, gettext(title)) for name, title in TITLES.items()],
    )

    def __init__(self, given: Mapping[str, Any], usual: Levels = NEUTRAL) -> None:
        super().__init__({"facts": FULLEST, **given}, usual)


def _action_field(label: str) -> forms.Field:
    choices = [(action, capfirst(gettext(words))) for action, words in ACTIONS.items()]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class QuestionForm(forms.Form):
    """Has a field for each predicate, or for an action, or both."""

    def __init__(
        self,
        given: Mapping[str, Any],
        discretiser: Discretiser | None = None,
        *,
        every_fact: bool = False,
        action_label: str = "",
    ) -> None:
        super().__init__(given)
        self.predicates = discretiser.predicates if discretiser else ()
        for predicate in self.predicates:
            choices = [(value, capfirst(gettext(text))) for value, text in predicate.values.items()]
            self.fields[f"is-{predicate.name}"] = forms.ChoiceField(
                label=gettext(predicate.label),
                choices=choices if every_fact else [("", gettext("Any")), *choices],
                required=every_fact,
            )
        if action_label:
            self.fields["action"] = _action_field(action_label)

    @property
    def facts(self) -> dict[str, str]:
        values = {one.name: self.cleaned_data[f"is-{one.name}"] for one in self.predicates}
        return {name: value for name, value in values.items() if value}


class MomentForm(forms.Form):
    """What a replay sends. It names no trial, so it cannot tell anybody which car they met."""

    levels = forms.RegexField(r"^-?[0-2],-?[0-2],-?[0-2]\Z")
    seed = forms.IntegerField(min_value=0, max_value=2**64)
    walks = forms.CharField()
    tick = forms.IntegerField(min_value=0, max_value=street.MAX_TICKS)

    def clean(self) -> None:
        if not self.errors:
            given = self.cleaned_data
            levels = Levels(*map(int, given["levels"].split(",")))
            with invalid_if_refused():
                self.episode = replayed(levels, given["seed"], given["walks"])
