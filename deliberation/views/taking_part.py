"""A participant's way through: the lobby, the polls, waiting, leaving and the end."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from deliberation import passes, presence
from deliberation.actions import joining, polls
from deliberation.forms.taking_part import PollForm
from deliberation.models import Participant
from deliberation.polls import has_answered
from deliberation.views.guards import participant_view, public_deliberation
from deliberation.views.pages import course_page
from elections.forms.codes import CodeForm
from foundation.access.views.forms import posted, refusal_in, refusal_shown


@never_cache
def here(request: HttpRequest, key: str) -> HttpResponse:
    """The one address that always leads a person to where they belong now."""
    deliberation = public_deliberation(key)
    participant = passes.holder(deliberation, request.COOKIES)
    if participant and participant.erased:
        participant = None
    is_in = deliberation.takes_people and participant and not participant.has_left
    if (host := deliberation.election.host_address) and not is_in:
        return redirect(host)
    if not deliberation.takes_people:
        return course_page(request, "end", deliberation, participant=participant)
    if participant is None:
        return course_page(request, "door", deliberation, form=CodeForm())
    if participant.has_left:
        return course_page(request, "left", deliberation, participant=participant)
    presence.touch(participant)
    response = _place_of(request, participant)
    passes.let_in(response, participant)  # Renewed, for a discussion that runs over months.
    return response


def _place_of(request: HttpRequest, participant: Participant) -> HttpResponse:
    deliberation = participant.deliberation
    stage = deliberation.current_stage()
    if stage is None:
        present = presence.headcount(deliberation)
        return course_page(request, "lobby", deliberation, participant=participant, present=present)
    if stage.is_poll and not has_answered(participant, stage):
        return redirect("deliberation:poll", deliberation.key, stage.pk)
    if not stage.is_poll and (seat := joining.find_seat(participant, stage)):
        return redirect(seat.room)
    return course_page(request, "waiting", deliberation, participant=participant, stage=stage)


@participant_view
def poll(request: HttpRequest, participant: Participant, stage: int) -> HttpResponse:
    """It starts blank each time and shows no name, so that no answer is seen beside one."""
    deliberation = participant.deliberation
    current = deliberation.current_stage()
    if current is None or current.pk != stage or not current.is_poll or participant.has_left:
        if request.method == "POST":
            messages.warning(
                request, _("That poll was over for you, so this answer was not saved.")
            )
        return redirect(deliberation)
    presence.touch(participant)
    form = PollForm(participant, current, posted(request))
    if form.is_valid():
        with refusal_in(form, "approved"):
            polls.answer(participant, current, form.cleaned_data["approved"])
            return redirect(deliberation)
    again = has_answered(participant, current)
    return course_page(request, "poll", deliberation, stage=current, form=form, again=again)


@participant_view
def leave(request: HttpRequest, participant: Participant) -> HttpResponse:
    deliberation = participant.deliberation
    if request.method != "POST":
        return course_page(request, "leave", deliberation, participant=participant)
    if deliberation.takes_people:
        joining.leave(participant)
    response = redirect(deliberation)
    if "forget" in request.POST:
        response.delete_cookie(passes.COOKIE, path=response.url, samesite="Lax")
        messages.success(request, _("You have left, and this device has forgotten you."))
    return response


@require_POST
@participant_view
def come_back(request: HttpRequest, participant: Participant) -> HttpResponse:
    if not participant.erased:
        with refusal_shown(request):
            joining.come_back(participant)
    return redirect(participant.deliberation)
