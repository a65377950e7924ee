from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from studies.definition.design import Design
from studies.salary import sampling


class ReportForm(forms.Form):
    step = forms.ChoiceField(label=_("Preferences from the step"))
    caution = forms.ChoiceField(
        required=False, label=_("Risk aversion"), help_text=_("Higher must mean more cautious.")
    )
    standing = forms.ChoiceField(required=False, label=_("Social standing"))
    worker_agent = forms.ChoiceField(initial="linear", label=_("The worker’s agent"))
    boss_agent = forms.ChoiceField(initial="linear", label=_("The boss’s agent"))
    deadline = forms.IntegerField(
        min_value=2, max_value=200, initial=20, label=_("Most offers in a negotiation")
    )

    def __init__(self, design: Design, data: Any, last_time: dict[str, Any]) -> None:
        from negotiation.engine.agents import AGENTS

        steps = [(step.name, step.name) for step in sampling.steps_in(design)]
        usual = {"step": steps[0][0], "caution": "risk_aversion", "standing": "standing"}
        super().__init__(data, initial=usual | last_time)
        numbers = [(n, f"{n}: {label}"[:80]) for n, label in sampling.numbers_in(design).items()]
        numbers.insert(0, ("", gettext("Not measured")))
        agents = [(name, gettext(agent.title)) for name, agent in AGENTS.items()]
        for field, choices in {
            "step": steps,
            "caution": numbers,
            "standing": numbers,
            "worker_agent": agents,
            "boss_agent": agents,
        }.items():
            self.fields[field].choices = choices  # type: ignore[attr-defined]
        if len(steps) == 1:
            self.fields["step"].widget = forms.HiddenInput()
            self.initial["step"] = steps[0][0]
