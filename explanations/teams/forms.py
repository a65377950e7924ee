"""A plan, as a task and a crew for each step."""

from itertools import combinations
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext

from explanations.engine.teams.plans import Plan, Wish
from explanations.engine.teams.rescue.names import ROBOTS, TASKS
from explanations.teams.showing import crew_label

STEPS = range(1, len(TASKS) + 1)
_CREWS = [crew for size in range(1, len(ROBOTS) + 1) for crew in combinations(ROBOTS, size)]


class PlanForm(forms.Form):
    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data)
        tasks = [(name, capfirst(gettext(words))) for name, words in TASKS.items()]
        crews = [("-".join(crew), crew_label(crew)) for crew in _CREWS]
        for step in STEPS:
            self.fields[f"task{step}"] = forms.ChoiceField(
                label=gettext("Task %(number)s") % {"number": step},
                choices=[("", gettext("No task")), *tasks],
                required=False,
            )
            self.fields[f"crew{step}"] = forms.ChoiceField(
                label=gettext("Who does task %(number)s") % {"number": step},
                choices=[("", gettext("Any robots")), *crews],
                required=False,
            )
        self.plan: Plan = ()

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"task{step}"], self[f"crew{step}"]) for step in STEPS]

    def clean(self) -> dict[str, Any]:
        for step in STEPS:
            task, crew = (self.cleaned_data.get(f"{part}{step}") for part in ("task", "crew"))
            if any(wish.task == task for wish in self.plan):
                self.add_error(f"task{step}", gettext("Each task is done once. Choose another."))
            elif task:
                self.plan += (Wish(task, frozenset(crew.split("-")) if crew else None),)
            elif crew and task is not None:
                self.add_error(f"task{step}", gettext("Choose a task for these robots."))
        if not self.plan and not self.errors:
            self.add_error("task1", gettext("Choose at least one task."))
        return self.cleaned_data
