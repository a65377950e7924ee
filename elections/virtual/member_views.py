from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from elections.engine.virtual.voting import Approves
from elections.models import SeriesMember, SeriesRound
from elections.series.guards import member_view
from elections.views.pages import page
from elections.virtual import lessons, teaching, voting
from elections.virtual.features import features_as_read
from elections.virtual.forms import ComparisonForm, TakeBackForm, VotingForm
from foundation.access.views.forms import posted, refusal_in, refusal_shown


def _page(request: HttpRequest, member: SeriesMember, name: str, **context: object) -> HttpResponse:
    series = member.series
    context |= {"member": member, "series": series, "organisation": series.organisation}
    return page(request, f"virtual/{name}", None, enough=teaching.ENOUGH_ANSWERS, **context)


@member_view
def model(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    from elections.engine.virtual.learning import hold_out, learn

    series, taste = member.series, teaching.taste_of(member)
    form = VotingForm(posted(request), initial={"approves": taste.approves})
    if form.is_valid():
        with refusal_in(form):
            approves = form.cleaned_data["approves"]
            teaching.let_vote(member, Approves(approves) if approves else None)
            said = gettext("Your model now votes when you do not.")
            messages.success(request, said if approves else gettext("Your model will not vote."))
            return redirect("virtual:model", series.key)
    if not taste.answers:
        return redirect("virtual:teach", series.key)
    learned = lessons.lessons(learn(taste.comparisons), series)
    rounds = series.rounds.filter(state=SeriesRound.State.OPEN).prefetch_related("options")
    features = features_as_read(series)
    offered = dict.fromkeys(option for round in rounds for option in round.options.all())
    return _page(
        request,
        member,
        "model",
        form=form,
        taste=taste,
        is_taking_part=not (series.ended_at or member.has_left),
        lessons=learned,
        chart=lessons.chart(learned),
        trial=hold_out(taste.comparisons),
        may_vote=bool(taste.approves) or teaching.may_vote(member, taste),
        intentions=[voting.intention(taste, series, round) for round in rounds],
        answered=set(member.approvals.filter(round__in=rounds).values_list("round", flat=True)),
        features=features,
        rows=[(o, [(f.name, f.shown(o.features.get(f.key))) for f in features]) for o in offered],
    )


@member_view
def teach(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    if request.method == "POST":
        answer, undoing = ComparisonForm(request.POST), TakeBackForm(request.POST)
        with refusal_shown(request):
            if answer.is_valid():
                teaching.compare(member, **answer.cleaned_data)
            elif undoing.is_valid():
                teaching.take_back(member, **undoing.cleaned_data)
        return redirect(f"{request.path}#pair")
    taste = teaching.taste_of(member)
    question = teaching.question_for(member, taste)
    rows = [
        (f.name, f.shown(question.first[f.key]), f.shown(question.second[f.key]))
        for f in features_as_read(member.series)
        if question and f.key in question.first
    ]
    return _page(request, member, "teach", question=question, rows=rows, done=len(taste.answers))


@member_view
@require_POST
def hand_back(request: HttpRequest, member: SeriesMember, round_id: int) -> HttpResponse:
    teaching.hand_back(member, round_id)
    messages.success(
        request, gettext("Your answer is withdrawn. That round is left to your model.")
    )
    return redirect("virtual:model", member.series.key)


@member_view
@require_POST
def forget(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    teaching.forget(member)
    messages.success(request, gettext("Your model and your comparisons are deleted."))
    return redirect(member.series)
