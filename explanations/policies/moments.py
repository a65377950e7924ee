"""“Why, here?”, asked from a moment in a replay."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from driving.engine import records, street
from driving.engine.policies import policy
from driving.models import Trial
from driving.scene import scene
from elections.formatting import number
from explanations.engine.policies import questions
from explanations.engine.policies.car import DISCRETISERS, FULLEST, as_seen
from explanations.engine.policies.trees import best_actions
from explanations.policies import presenting
from explanations.policies.asking import Asked, NotSurveyed
from explanations.policies.forms import CarForm, MomentForm, QuestionForm


@require_safe
def moment(request: HttpRequest) -> HttpResponse:
    sent = MomentForm(request.GET)
    if not sent.is_valid():
        return render(request, "explanations/policies/no_moment.html", {"sent": sent}, status=400)
    episode, every = sent.episode, street.TICKS_PER_CHOICE
    # The car holds a choice for some ticks, so the reason lies where it was made.
    last = len(episode.actions) - 1
    tick = min(sent.cleaned_data["tick"], last) // every * every
    state = episode.states[tick]
    taken = as_seen(state, episode.actions[tick])
    asked = Asked(request, episode.levels, FULLEST, CarForm({}, episode.levels))
    discretiser = DISCRETISERS[FULLEST]
    say, situation = presenting.speaker(discretiser), discretiser(state)
    scores = sorted(enumerate(policy(episode.levels).values(state)), key=lambda pair: pair[1])
    values = {as_seen(state, action): score for action, score in scores}  # The best of like ones.
    ranked = sorted(values, key=lambda action: -values[action])
    context = {
        "sent": sent.cleaned_data,
        "seconds": number(tick / street.TICKS_PER_SECOND, 1),
        "earlier": tick - every if tick else None,
        "later": tick + every if tick + every <= last else None,
        "scene": scene(records.track_of(episode.states[: tick + 1])),
        "taken": say.action(taken),
        "facts": say.clauses({name: (v,) for name, v in discretiser.named(situation).items()}),
        "preferences": [(say.action(action), number(values[action], 2)) for action in ranked],
    }
    try:
        graph = asked.findings().graph
    except NotSurveyed as missing:
        return asked.page("moment", waiting=True, job=missing.job, **context)

    # Until the reader asks otherwise: its next favourite among the things it ever usually does.
    usual = {action for action, _weight in best_actions(graph.choices).values()}
    rival = max((action for action in ranked if action != taken), key=usual.__contains__)
    given = {"action": rival, **request.GET.dict()}
    form = QuestionForm(given, action_label=gettext("Why did you not…"))
    if form.is_valid():
        answer = questions.why_not(graph, discretiser, situation, form.cleaned_data["action"])
        context["answer"] = say.why_not(answer, taken)
        context["chart"] = presenting.actions_chart(
            say, answer.done, gettext("What I choose in such situations")
        )
    return asked.page("moment", form=form, **context)


def why_here_button(request: HttpRequest, trial: Trial) -> str:
    return render_to_string("explanations/policies/parts/why_here.html")


def card(request: HttpRequest) -> str:
    return render_to_string("explanations/policies/parts/card.html")
