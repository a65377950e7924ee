from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from driving.engine import street
from driving.engine.levels import HIGHEST, LOWEST
from explanations.engine.policies import questions
from explanations.engine.policies.car import TITLES
from explanations.engine.policies.trees import disagreements
from explanations.policies import presenting
from explanations.policies.asking import Asked, car_view
from explanations.policies.forms import LevelsForm, QuestionForm
from explanations.policies.models import CarSurvey
from foundation.jobs.models import Job

BRAKE = street.ACTIONS.index((-1, 0))


@car_view
def what(asked: Asked) -> HttpResponse:
    found = asked.findings()
    form = QuestionForm(asked.request.GET, found.discretiser)
    if not form.is_valid():
        return asked.page("what", form=form)
    say = presenting.speaker(found.discretiser)
    answer = questions.what(found.graph, found.discretiser, form.facts)
    return asked.page(
        "what",
        form=form,
        answer=say.what(answer),
        chart=presenting.actions_chart(say, answer.done, gettext("What I choose")),
        crossing=[] if form.facts else presenting.likeliest_crossing(found),
    )


@car_view
def when(asked: Asked) -> HttpResponse:
    found = asked.findings()
    given = {"action": BRAKE, **asked.request.GET.dict()}
    form = QuestionForm(given, action_label=gettext("When do you…"))
    if not form.is_valid():
        return asked.page("when", form=form)
    say = presenting.speaker(found.discretiser)
    answer = questions.when(found.graph, found.discretiser, form.cleaned_data["action"])
    cases = [(say.condition(one.term), say.case_figures(answer, one)) for one in answer.cases[1:]]
    return asked.page("when", form=form, answer=say.when(answer), cases=cases)


@car_view
def why_not(asked: Asked) -> HttpResponse:
    found = asked.findings()
    graph, discretiser = found.graph, found.discretiser
    # Until the reader asks otherwise: the most common situation in which it does not brake.
    visits = graph.visits
    example = max(visits, key=lambda one: (graph.usual_action(one) != BRAKE, visits[one]))
    given = {f"is-{name}": value for name, value in discretiser.named(example).items()}
    form = QuestionForm(
        {**given, "action": BRAKE, **asked.request.GET.dict()},
        discretiser,
        every_fact=True,
        action_label=gettext("Why do you not…"),
    )
    if not form.is_valid():
        return asked.page("why_not", form=form)
    say, situation = presenting.speaker(discretiser), tuple(form.facts.values())
    answer = questions.why_not(graph, discretiser, situation, form.cleaned_data["action"])
    chart = presenting.actions_chart(say, answer.done, gettext("What I choose here"))
    return asked.page("why_not", form=form, answer=say.why_not(answer), chart=chart)


@car_view
def tree(asked: Asked) -> HttpResponse:
    found = asked.findings()
    return asked.page(
        "tree",
        tree=presenting.drawn_tree(found),
        score=presenting.score_row(found, "tree"),
        original=presenting.score_row(found, "original"),
    )


@car_view
def compare(asked: Asked) -> HttpResponse:
    opposite = asked.levels._replace(speed=LOWEST if asked.levels.speed > 0 else HIGHEST)
    form = LevelsForm(asked.request.GET.dict(), opposite, "other")
    if not form.is_valid():
        return asked.page("compare", form=form)
    first, second = asked.findings(), asked.findings(form.levels)
    say = presenting.speaker(first.discretiser)
    seen = [first.graph.choices, second.graph.choices]
    found = disagreements(first.discretiser, first.tree, second.tree, seen)
    return asked.page(
        "compare",
        form=form,
        share=say.share(round(sum(one.share for one in found), 9)),
        differences=presenting.difference_rows(say, found),
        cars=[
            (
                presenting.car_name(levels),
                presenting.drawn_tree(one),
                presenting.score_row(one, "tree"),
            )
            for levels, one in ((asked.levels, first), (form.levels, second))
        ],
    )


@car_view
def fidelity(asked: Asked) -> HttpResponse:
    agents = {
        "greedy": gettext("Takes the usual choice"),
        "sampling": gettext("Draws a choice by lot"),
        "tree": gettext("Follows the tree"),
    }
    every = {name: asked.findings(facts=name) for name in TITLES}
    tables = [
        {
            "title": gettext(TITLES[name]),
            "situations": len(found.graph.choices),
            "rows": [(text, presenting.score_row(found, kind)) for kind, text in agents.items()],
        }
        for name, found in every.items()
    ]
    return asked.page(
        "fidelity",
        tables=tables,
        score=presenting.score_row(every[asked.facts], "greedy"),
        original=presenting.score_row(every[asked.facts], "original"),
    )


@never_cache
@require_safe
def progress(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """For static/js/job.js."""
    job = get_object_or_404(Job.objects.filter(pk__in=CarSurvey.objects.values("job")), pk=job_id)
    return JsonResponse({"finished": job.finished, "percent": job.percent})
