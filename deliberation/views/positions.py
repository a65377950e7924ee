"""A room's panels. Each is a fragment for the room, and a whole page without JavaScript."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import F, Prefetch
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from deliberation import presence
from deliberation.actions import arguing, recommending
from deliberation.forms.positions import number_in
from deliberation.models import Amendment, Rating, Seat
from deliberation.panels import PANELS
from deliberation.positions import ballot
from deliberation.positions import ratings as rated
from deliberation.positions.arguments import options_of, shown_arguments
from deliberation.positions.standings import members, needed, shown_recommendations, standings
from deliberation.views.guards import public_deliberation, seated_view
from deliberation.views.seat_context import seat_context
from elections.models import Act, Option
from foundation.access.guards import permissions_in
from foundation.access.permissions import Permission
from foundation.messages import InputError

PER_PAGE = 20

type Context = dict[str, Any]


@seated_view
def arguments(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _panel(request, seat, "arguments", _argue, _arguments)


@seated_view
def ratings(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _panel(request, seat, "ratings", _rate, _ratings)


@seated_view
def recommendations(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _panel(request, seat, "recommendations", _recommend, _recommendations)


def ballot_arguments(request: HttpRequest, key: str, option: int) -> HttpResponse:
    deliberation = public_deliberation(key)
    election = deliberation.election
    is_staff = Permission.VIEW_VOTES in permissions_in(election.organisation, request.user)
    if not (election.allows(Act.SEE_IN_PUBLIC) or is_staff):
        raise Http404
    sides = ballot.by_side(ballot.for_the_ballot(deliberation)).get(option)
    if sides is None:
        raise Http404
    context = {
        "deliberation": deliberation,
        "organisation": election.organisation,
        "option": get_object_or_404(Option, pk=option),
        "points_for": sides[True],
        "points_against": sides[False],
    }
    return render(request, "deliberation/positions/ballot_arguments.html", context)


def _panel(
    request: HttpRequest,
    seat: Seat,
    name: str,
    act: Callable[[Seat, QueryDict], str],
    read: Callable[[Seat, QueryDict], Context],
) -> HttpResponse:
    presence.touch(seat.participant)
    is_fragment = "HX-Request" in request.headers
    outcome: Context = {}
    if request.method == "POST":
        try:
            outcome["done"] = act(seat, request.POST)
        except InputError as refusal:
            outcome = {"problem": refusal.render(_), "typed": request.POST.dict()}
        else:
            if not is_fragment:
                messages.success(request, outcome["done"])
                return redirect(request.get_full_path())
    context = seat_context(seat) | {
        "panel": next(panel for panel in PANELS if panel.name == name),
        "body": f"deliberation/positions/{name}.html",
        "readers": seat.room.seats.held().count(),
        "here": request.get_full_path(),
    }
    template = "deliberation/positions/page.html" + ("#panel" if is_fragment else "")
    status = 422 if "problem" in outcome else 200
    return render(request, template, context | outcome | read(seat, request.GET), status=status)


def _page(rows: Any, number: str | None) -> Page[Any]:
    return Paginator(rows, PER_PAGE).get_page(number)


def _argue(seat: Seat, data: QueryDict) -> str:
    argument = number_in(data, "argument")
    match data.get("do"):
        case "good" | "not_good" as choice:
            arguing.endorse(seat, argument, choice == "good")
            return _("Saved.")
        case "take_back":
            arguing.take_back_argument(seat, argument)
            return _("Your point is taken back.")
    side = {"for": True, "against": False}.get(data.get("side", ""))
    arguing.argue(seat, number_in(data, "option"), side, data.get("text", ""))
    return _("Your point is added.")


def _arguments(seat: Seat, query: QueryDict) -> Context:
    deliberation = seat.stage.deliberation
    shown = shown_arguments(deliberation)
    if about := number_in(query, "about"):
        shown = shown.filter(option=about)
    in_room = shown.filter(room=seat.room).select_related("author").order_by("-pk")
    elsewhere = shown.exclude(room=seat.room).order_by(F("good").desc(), "-pk")
    return {
        "options": options_of(deliberation),
        "about": about,
        "ours": _page(in_room, query.get("page")),
        "theirs": _page(elsewhere, query.get("more")),
        "endorsed": set(seat.participant.endorsements.values_list("argument", flat=True)),
        "most": arguing.MAX_ARGUMENT_LENGTH,
    }


def _rate(seat: Seat, data: QueryDict) -> str:
    options = options_of(seat.stage.deliberation).values_list("pk", flat=True)
    values = {pk: number_in(data, f"rating-{pk}") for pk in options if f"rating-{pk}" in data}
    arguing.rate(seat, values, told_shared="shared" in data)
    return _("Your ratings are saved.")


def _ratings(seat: Seat, query: QueryDict) -> Context:
    deliberation = seat.stage.deliberation
    page = _page(options_of(deliberation), query.get("page"))
    return {
        "page": page,
        "lines": rated.lines(seat, list(page)),
        "scale": list(Rating.Value),
        "is_shared": rated.is_shared(deliberation),
    }


def _recommend(seat: Seat, data: QueryDict) -> str:
    wording = (seat, number_in(data, "recommendation"), number_in(data, "version"))
    text = data.get("text", "")
    match data.get("do"):
        case "agree" | "disagree" as choice:
            recommending.take_stance(*wording, choice == "agree", text)
            return _("Your answer is saved.")
        case "amend":
            recommending.amend(*wording, text)
            return _("Your change is suggested.")
        case "back" | "unback" as choice:
            recommending.back(*wording, number_in(data, "amendment"), choice == "back")
            return _("Saved.")
    recommending.draft(seat, text)
    return _("The recommendation is added.")


def _recommendations(seat: Seat, query: QueryDict) -> Context:
    deliberation = seat.stage.deliberation
    shown = shown_recommendations(deliberation)
    amendments = Amendment.objects.filter(hidden=False).prefetch_related("backers")
    ours = _page(
        shown.filter(room=seat.room).prefetch_related(Prefetch("amendments", amendments)),
        query.get("page"),
    )
    # Rooms that were merged into others leave their drafts behind.
    left_behind = shown.exclude(room__in=Seat.objects.held().values("room")).filter(proposal=None)
    earlier = _page(left_behind.order_by("-pk"), query.get("more"))
    own = {stance.recommendation_id: stance for stance in seat.participant.stances.all()}
    in_room = members([seat.room_id])[seat.room_id]
    return {
        "page": ours,
        "ours": [(each, own.get(each.recommendation.pk)) for each in standings(ours)],
        "earlier_page": earlier,
        "earlier": standings(earlier),
        "proposals": deliberation.proposals.select_related("option", "motion"),
        "needed": needed(len(in_room)),
        "most": recommending.MAX_TEXT_LENGTH,
        "most_in_reason": recommending.MAX_REASON_LENGTH,
    }
