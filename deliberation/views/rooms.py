"""A room's page, and what it does over plain HTTP where it has no socket or no script."""

import secrets

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from deliberation.actions import chat, turns
from deliberation.live import frames, statements
from deliberation.live.scene import scene_of
from deliberation.models import Seat
from deliberation.panels import PANELS
from deliberation.views.guards import seated_view
from foundation.messages import InputError

PAGE = 100
_TURN_ACTIONS = {
    "go_round": turns.go_round,
    "ask": turns.ask,
    "finish": turns.finish,
    "pass": turns.pass_up,
}


@require_http_methods(["GET", "HEAD", "POST"])
@seated_view
def room(request: HttpRequest, seat: Seat) -> HttpResponse:
    turns.arrive(seat)
    if request.method != "POST":
        return _page(request, seat)
    text, form_key = request.POST.get("text", ""), request.POST.get("form_key", "")
    refusal = ""
    try:
        chat.say(seat, text, form_key)
    except InputError as error:
        refusal = error.render(gettext)
    if "HX-Request" in request.headers:
        return HttpResponse(frames.receipt(form_key, refusal))
    if refusal:
        return _page(request, seat, text, refusal)
    return redirect(seat.room.get_absolute_url() + "#say")


@require_GET
@seated_view
def poll(request: HttpRequest, seat: Seat) -> HttpResponse:
    reader = frames.Reader.parse(request.GET.get("revision"), request.GET.get("digests"))
    if reader is None:
        return HttpResponseBadRequest()
    turns.arrive(seat)
    changes = frames.changes_since(seat.room, reader.revision)
    drawing = _drawing(seat)
    if changes is None or drawing is None:
        return HttpResponse(frames.LEAVE)
    return HttpResponse(reader.catch_up(changes, drawing))


@require_POST
@seated_view
def take_turns(request: HttpRequest, seat: Seat) -> HttpResponse:
    action = _TURN_ACTIONS.get(request.POST.get("action", ""))
    if action is None:
        return HttpResponseBadRequest()
    turns.arrive(seat)
    try:
        action(seat)
    except InputError as refusal:
        messages.error(request, refusal.render(gettext))
        return (
            HttpResponse(frames.LEAVE) if "HX-Request" in request.headers else redirect(seat.room)
        )
    return HttpResponse() if "HX-Request" in request.headers else redirect(seat.room)


def _drawing(seat: Seat) -> frames.Drawing | None:
    """None if the seat was given up during this request. So read the messages first."""
    scene = scene_of(seat.room)
    standing = scene.standings.get(seat.participant_id)
    return None if standing is None else frames.draw(scene, [standing])[standing]


def _page(request: HttpRequest, seat: Seat, draft: str = "", refusal: str = "") -> HttpResponse:
    room, deliberation = seat.room, seat.stage.deliberation
    _, revision = statements.latest(room.pk)
    said = room.messages.annotate(author_name=F("author__name")).order_by("-number")
    before = request.GET.get("before", "")
    is_earlier = before.isdecimal() and len(before) < 10
    shown = list((said.filter(number__lt=int(before)) if is_earlier else said)[:PAGE])[::-1]
    drawing = _drawing(seat)
    if drawing is None:
        return redirect(deliberation)
    context = {
        "deliberation": deliberation,
        "election": deliberation.election,
        "organisation": deliberation.election.organisation,
        "participant": seat.participant,
        "room": room,
        "stage": seat.stage,
        "parts": drawing.parts,
        "bookmark": frames.bookmark(revision, drawing),
        "said": [frames.draw_message(room, message) for message in shown],
        "first": shown[0].number if shown else 1,
        "panels": [(it, reverse(it.url_name, args=[deliberation.key, room.pk])) for it in PANELS],
        "form_key": secrets.token_hex(8),
        "draft": draft,
        "refusal": refusal,
    }
    template = "earlier.html" if is_earlier and not refusal else "room.html"
    return render(
        request, f"deliberation/rooms/{template}", context, status=422 if refusal else 200
    )
