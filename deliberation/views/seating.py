"""The seating, for staff: seeing it, planning it, changing it, and taking it to paper or a call."""

import io

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from deliberation.actions import listing, table_plans
from deliberation.actions.planning import log
from deliberation.engine.groupings import GROUPINGS
from deliberation.forms.seating import GuestsForm, MoveForm
from deliberation.models import Deliberation, Stage
from deliberation.seating import attendance, planning, sheets
from deliberation.views.guards import staff_view
from deliberation.views.pages import seating_page
from foundation.access.audit import describe
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_shown
from foundation.downloads import table_file, written_file

describe(
    {
        "discussion.seating_exported": gettext_lazy(
            "Downloaded the seating of round %(round)s of “%(subject)s”."
        )
    }
)


@staff_view(Permission.MODERATE)
def seating(
    request: StaffRequest, deliberation: Deliberation, number: int | None = None
) -> HttpResponse:
    rounds = sheets.sheets_of(deliberation)
    sheet = _sheet(rounds, number) if rounds or number else None
    form = None
    if sheet and sheet.tables and sheet.stage.state != Stage.State.DONE:
        form = MoveForm(sheet, posted(request))
        if form.is_valid():
            person, room = form.cleaned_data["person"], form.cleaned_data["room"]
            with refusal_shown(request):
                table_plans.place(person, sheet.stage, room, request.user)
                text = gettext("%(name)s is now in room %(number)s.")
                messages.success(request, text % {"name": person.name, "number": room})
            return redirect(deliberation.staff_url("seating_round", sheet.number))
    elif request.method == "POST":
        messages.error(request, gettext("That round is not running, so nobody was moved."))
    people = attendance.members(deliberation).count()
    return seating_page(
        request,
        "seating",
        deliberation,
        rounds=rounds,
        sheet=sheet,
        form=form,
        grouping=gettext(GROUPINGS[deliberation.grouping].title),
        people=people,
        rooms=planning.room_count(deliberation, people) if people else 0,
        repeats=sheets.repeated_meetings(rounds),
        has_seating=any(each.tables for each in rounds),
        can_plan=table_plans.rounds_to_come(deliberation).exists(),
        is_planned=table_plans.fixed_plans(deliberation).exists(),
        job=table_plans.last_job(deliberation),
    )


@staff_view(Permission.MODERATE)
@require_POST
def plan(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    with refusal_shown(request):
        if "drop" in request.POST:
            table_plans.drop_plans(deliberation, request.user)
            messages.success(request, gettext("Each round will be seated when it starts."))
        else:
            table_plans.start_planning(deliberation, request.user)
    return redirect(deliberation.staff_url("seating"))


@staff_view(Permission.MANAGE_VOTERS)
def add_people(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    form = GuestsForm(posted(request) if "roll" not in request.POST else None)
    if "roll" in request.POST or form.is_valid():
        with refusal_shown(request):
            if form.is_bound:
                added = listing.list_guests(deliberation, form.cleaned_data["guests"], request.user)
            else:
                added = listing.list_the_roll(deliberation, request.user)
            text = ngettext("%(count)s person was added.", "%(count)s people were added.", added)
            messages.success(request, text % {"count": added})
            return redirect(deliberation.staff_url("listed_people"))
    on_roll = listing.named_voters(deliberation).count()
    return seating_page(request, "add_people", deliberation, form=form, on_roll=on_roll)


@staff_view(Permission.MODERATE)
def listed_people(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    listed = deliberation.participants.filter(in_person=True, erased=False, removed=False)
    for verb in ("away", "back", "unlist"):
        if (pk := request.POST.get(verb, "")).isdecimal():
            with refusal_shown(request):
                if verb != "unlist":
                    person = get_object_or_404(listed, pk=pk[:18])
                    listing.mark(person, verb == "back", request.user)
                elif mistaken := listed.filter(pk=pk[:18]).first():
                    listing.unlist(mistaken, request.user)
            return redirect(f"{request.get_full_path()}#person-{pk}")
    pages = Paginator(listed.order_by("name", "pk"), 200).get_page(request.GET.get("page"))
    unseen = set(listing.unseen(deliberation).values_list("pk", flat=True))
    return seating_page(request, "people", deliberation, pages=pages, unseen=unseen)


@staff_view(Permission.MODERATE)
def table_plan(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    rounds = [sheet for sheet in sheets.sheets_of(deliberation) if sheet.tables]
    return seating_page(request, "table_plans", deliberation, rounds=rounds)


@staff_view(Permission.MODERATE)
def name_cards(request: StaffRequest, deliberation: Deliberation) -> HttpResponse:
    cards = sheets.cards_of(sheets.sheets_of(deliberation))
    return seating_page(request, "name_cards", deliberation, cards=cards)


@staff_view(Permission.MODERATE)
@never_cache
def download(
    request: StaffRequest, deliberation: Deliberation, number: int, name: str
) -> FileResponse:
    sheet, saved = _sheet(sheets.sheets_of(deliberation), number), f"round-{number}-{name}"
    if name == "zoom.csv":
        response = written_file(saved, io.BytesIO(sheets.zoom_csv(sheet)))
    elif name in ("seating.csv", "seating.xlsx"):
        headings = gettext("Round"), gettext("Room"), gettext("Name")
        response = table_file(saved, headings, sheets.rows_of(sheet))
    else:
        raise Http404
    log(deliberation, request.user, "seating_exported", round=number)
    return response


def _sheet(rounds: list[sheets.Sheet], number: int | None) -> sheets.Sheet:
    """Without a number, the round that is running or comes next."""
    if number is None:
        return next((s for s in rounds if s.stage.state != Stage.State.DONE), rounds[-1])
    if not 1 <= number <= len(rounds):
        raise Http404
    return rounds[number - 1]
