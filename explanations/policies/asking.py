"""What every page of “Ask the car” does first: find the car, and have it surveyed if need be."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from driving.engine.levels import NEUTRAL, Levels
from explanations.engine.policies.car import FULLEST, TITLES
from explanations.engine.policies.car_survey import EPISODES, Findings
from explanations.policies.forms import CarForm
from explanations.policies.presenting import car_name
from explanations.policies.surveys import ask_for_survey, stored_findings
from foundation.jobs.models import Job


class NotSurveyed(Exception):
    def __init__(self, job: Job | None) -> None:
        self.job = job


@dataclass(frozen=True)
class Asked:
    request: HttpRequest
    levels: Levels
    facts: str
    """The name of a discretiser."""
    form: CarForm

    def findings(self, levels: Levels | None = None, facts: str = "") -> Findings:
        key = levels or self.levels, facts or self.facts
        if found := stored_findings(*key):
            return found
        job = ask_for_survey(key[0])
        if found := stored_findings(*key):  # it may have ended just now
            return found
        raise NotSurveyed(job)

    def page(self, name: str, **context: Any) -> HttpResponse:
        kept = {**self.levels._asdict(), "facts": self.facts}
        context |= {
            "car_form": self.form,
            "car_name": car_name(self.levels),
            "facts_title": TITLES[self.facts],
            "kept": kept,
            "query": urlencode(kept),
            "episodes": EPISODES,
        }
        refused = "form" in context and context["form"].errors
        template = f"explanations/policies/{name}.html"
        return render(self.request, template, context, status=422 if refused else 200)


def car_view(view: Callable[[Asked], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @require_safe
    def with_car(request: HttpRequest) -> HttpResponse:
        form = CarForm(request.GET.dict())
        if not form.is_valid():
            return Asked(request, NEUTRAL, FULLEST, form).page("base", form=form, no_car=True)
        asked = Asked(request, form.levels, form.cleaned_data["facts"], form)
        try:
            return view(asked)
        except NotSurveyed as missing:
            return asked.page("waiting", job=missing.job)

    return with_car
