from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from explanations.teams import showing
from explanations.teams.forms import PlanForm
from foundation.access.throttle import Limit, address_of

SEARCHES = Limit("team-searches", attempts=200, window=timedelta(minutes=10))
"""Only for plans that need more missions to be played. A class shares one address."""


@require_safe
def summary(request: HttpRequest) -> HttpResponse:
    context = {"map": showing.site_map(), "overview": showing.overview()}
    return render(request, "explanations/teams/summary.html", context)


@require_safe
def why_not(request: HttpRequest) -> HttpResponse:
    from explanations.engine.teams.rescue.explaining import answer_to, missions

    form = PlanForm(request.GET if "task1" in request.GET else None)
    context: dict[str, Any] = {"form": form}
    status = 422 if form.errors else 200
    if form.is_valid():
        if missions().following(form.plan) or SEARCHES.allow(address_of(request)):
            context["answer"] = showing.answered(answer_to(form.plan))
        else:
            form.add_error(None, gettext("That is a lot of questions. Try again in ten minutes."))
            status = 429
    return render(request, "explanations/teams/why_not.html", context, status=status)


def card(request: HttpRequest) -> str:
    return render_to_string("explanations/teams/card.html")
