"""The moderators' pages, and the page on which a participant reports a message."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from deliberation import moderation
from deliberation.actions import moderating
from deliberation.forms.moderation import BallotChangeForm, BroadcastForm, ComplaintForm
from deliberation.forms.positions import number_in
from deliberation.models import BallotArgument, Deliberation, Message, Room, Seat
from deliberation.views.guards import seated_view, staff_view
from deliberation.views.pages import moderation_page
from deliberation.views.seat_context import seat_context
from elections.models import Act
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in, status_of

PER_PAGE = 50


@staff_view(Permission.MODERATE)
def moderate(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    every = Room.objects.filter(stage__deliberation=deliberation).select_related("stage")
    rooms = [room for room in every if room.stage.is_current]
    context = {
        "stage": deliberation.current_stage(),
        "glances": [each for each in moderation.glances(rooms) if each.members or each.messages],
        "earlier": [room for room in every if room.stage.started_at and room not in rooms],
        "on_ballot": deliberation.ballot_arguments.select_related("option"),
        "reported": moderation.reported(deliberation),
        "topics": moderation.topics(deliberation, rooms),
    }
    return _with_broadcast(request, deliberation, "rooms", context)


@staff_view(Permission.MODERATE)
def read_room(request: StaffRequest, deliberation: Deliberation, room: int) -> HttpResponse:
    found = get_object_or_404(Room, stage__deliberation=deliberation, pk=room)
    chat = found.messages.exclude(text="").select_related("author").order_by("-number")
    context = {
        "room": found,
        "glance": moderation.glances([found])[0],
        "page": Paginator(chat, PER_PAGE).get_page(request.GET.get("page")),
        "arguments": found.arguments.select_related("author", "option"),
        "recommendations": found.recommendations.select_related("author").prefetch_related(
            "amendments__author", "stances__participant"
        ),
        "topics": moderation.topics(deliberation, [found]),
    }
    return _with_broadcast(request, deliberation, "room", context, found)


@staff_view(Permission.MODERATE)
def people(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    found = deliberation.participants.filter(erased=False).order_by("-removed", "-muted", "name")
    if sought := request.GET.get("name", "").replace("\0", "").strip():
        found = found.filter(name__icontains=sought)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return moderation_page(request, "people", deliberation, page=page, sought=sought)


@staff_view(Permission.MODERATE)
@require_POST
def judge(request: StaffRequest, deliberation: Deliberation, kind: str, pk: int) -> HttpResponse:
    """Hide something, show it again, or keep a message that was reported."""
    if point := moderation.on_ballot(deliberation, kind, pk):
        return _judge_on_ballot(request, deliberation, point)
    said = moderation.hideable(deliberation, kind, pk)
    if said is None:
        raise Http404
    match request.POST.get("do"):
        case "keep" if isinstance(said, Message):
            moderating.dismiss_complaints(deliberation, request.user, said)
            messages.success(request, _("The message stays."))
        case "hide":
            moderating.set_hidden(deliberation, request.user, said, True)
            messages.success(request, _("It is hidden."))
        case "show":
            moderating.set_hidden(deliberation, request.user, said, False)
            messages.success(request, _("It is shown again."))
    return _back(request, deliberation)


@staff_view(Permission.MODERATE)
def person(request: StaffRequest, deliberation: Deliberation, pk: int) -> HttpResponse:
    found = get_object_or_404(deliberation.participants, pk=pk)
    match request.POST.get("do"):
        case "mute" | "unmute" as choice:
            moderating.set_muted(found, request.user, choice == "mute")
            done = _("%(name)s is muted.") if choice == "mute" else _("%(name)s can write again.")
        case "remove" | "readmit" as choice:
            moderating.set_removed(found, request.user, choice == "remove")
            done = _("%(name)s is removed.") if choice == "remove" else _("%(name)s can come back.")
        case _:
            return moderation_page(request, "remove", deliberation, person=found)
    messages.success(request, done % {"name": found})
    return _back(request, deliberation)


@seated_view
def report_message(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    message = get_object_or_404(seat.room.messages, number=number)
    if message.hidden or not message.text:
        messages.info(request, _("That message has been taken away already."))
        return redirect(seat.room)
    form = ComplaintForm(posted(request))
    if form.is_valid():
        with refusal_in(form):
            moderating.complain(seat, message, form.cleaned_data["reason"])
            messages.success(request, _("Thank you. The moderators have your report."))
            return redirect(seat.room)
    context = seat_context(seat) | {
        "said": message,
        "form": form,
    }
    return render(request, "deliberation/moderation/report.html", context, status=status_of(form))


def _judge_on_ballot(
    request: StaffRequest, deliberation: Deliberation, point: BallotArgument
) -> HttpResponse:
    if (choice := request.POST.get("do")) not in ("hide", "show"):
        return _back(request, deliberation)
    form = BallotChangeForm(request.POST if "reason" in request.POST else None)
    if form.is_valid() or not deliberation.election.allows(Act.WITHDRAW):
        reason = request.POST.get("reason", "")
        moderating.set_hidden_on_ballot(point, request.user, choice == "hide", reason)
        messages.success(
            request, _("It is hidden.") if choice == "hide" else _("It is shown again.")
        )
        return _back(request, deliberation)
    return moderation_page(
        request, "on_ballot", deliberation, form=form, point=point, choice=choice
    )


def _with_broadcast(
    request: StaffRequest,
    deliberation: Deliberation,
    name: str,
    context: dict[str, Any],
    room: Room | None = None,
) -> HttpResponse:
    form = BroadcastForm(posted(request))
    if form.is_valid():
        with refusal_in(form):
            moderating.broadcast(deliberation, request.user, room=room, **form.cleaned_data)
            messages.success(request, _("The announcement is sent."))
            return redirect(request.path)
    return moderation_page(request, name, deliberation, form=form, **context)


def _back(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    if room := number_in(request.POST, "room"):
        page = number_in(request.POST, "page")
        address = deliberation.staff_url("moderate_room", room)
        return redirect(f"{address}?page={page}" if page > 1 else address)
    is_people = request.POST.get("origin") == "people"
    return redirect(deliberation.staff_url("moderate_people" if is_people else "moderate"))
