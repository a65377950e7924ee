"""A member's own pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from elections import formatting
from elections.models import Series, SeriesMember, SeriesRound
from elections.series import hooks, passes, personal_data
from elections.series.actions import answering, members
from elections.series.forms import AnswerForm
from elections.series.guards import member_view
from elections.series.passes import PASSES
from elections.series.views.decisions import latest_decisions
from elections.series.views.pages import page
from foundation.access.views.forms import posted, status_of
from foundation.messages import InputError
from foundation.personal_data.views import as_file

State = SeriesRound.State


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    series = get_object_or_404(Series, key=key)
    return PASSES.join_page(
        request,
        series,
        series.members.filter(is_erased=False),
        organisation=series.organisation,
        lead=gettext("You have been invited to have your say in a group's decisions."),
    )


@member_view
def home(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    series = member.series
    rounds = list(series.rounds.filter(state=State.OPEN).prefetch_related("options"))
    given = {a.round_id: a for a in member.approvals.filter(round__in=rounds)}
    form = AnswerForm(posted(request), rounds, {pk: a.options for pk, a in given.items()})
    if form.is_stale:
        raise InputError(answering.TOO_LATE)
    if form.is_valid():
        answering.answer(member, form.approved())
        messages.success(request, gettext("Saved. You can change your answer until voting closes."))
        return redirect(series)
    zone = series.organisation.zone
    context = {
        "form": form,
        "questions": [
            (form[f"round-{r.pk}"], hooks.on_open_round.render(request, member, r)) for r in rounds
        ],
        "has_answered": any(not approval.by_model for approval in given.values()),
        "is_counting": series.rounds.filter(state=State.CLOSED).exists(),
        "has_weights": series.members.filter(has_left=False).exclude(weight=member.weight).exists(),
        "opens_at": series.opens_at and formatting.moment(series.opens_at, zone),
        "closes_at": series.closes_at and formatting.moment(series.closes_at, zone),
        "latest": latest_decisions(series),
        "more": hooks.on_member_page.render(request, member),
    }
    response = page(request, member, "home", context, status_of(form))
    PASSES.remember(response, series, member)  # A series can outlast a cookie.
    return response


@member_view
def private(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    return page(request, member, "private", {"link": passes.way_back(member)})


@member_view
def own_copy(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    return as_file(personal_data.own_copy(member))


@member_view
def erase(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    if request.method == "POST":
        members.erase(member)
        messages.success(request, gettext("You have left, and your name and address are erased."))
        response = redirect("home")
        PASSES.forget(response, member.series)
        return response
    context = {
        "title": gettext("Leave, and erase your data?"),
        "lead": personal_data.ERASING_NOTE,
        "button": gettext("Erase my data"),
        "back": member.series.get_absolute_url(),
    }
    return page(request, member, "confirm", context)


@member_view
@require_POST
def sign_out(request: HttpRequest, member: SeriesMember) -> HttpResponse:
    members.forget_browser(member)
    messages.success(request, gettext("This browser has forgotten you. Your answers are kept."))
    response = redirect("series:join", member.series.key)
    PASSES.forget(response, member.series)
    return response
