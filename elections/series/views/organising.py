"""The organiser's pages for a series and its rounds."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from elections import formatting
from elections.models import Series, SeriesRound
from elections.series import forms, hooks
from elections.series.actions import rounds, setting_up
from elections.series.actions.locking import lock
from elections.series.guards import organiser_view, overview_of
from elections.series.views.decisions import latest_decisions
from elections.series.views.pages import page
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.confirming import confirmation
from foundation.access.views.forms import form_page, posted, refusal_in
from foundation.languages.views import translating

State = SeriesRound.State


@requires(Permission.MANAGE_VOTES)
def listing(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    decided = Count("rounds", filter=Q(rounds__state=State.DECIDED))
    rows = organisation.series.annotate(decided=decided).order_by("-pk")
    context = {
        "organisation": organisation,
        "page": Paginator(rows, 50).get_page(request.GET.get("page")),
    }
    return render(request, "elections/series/list.html", context)


@requires(Permission.MANAGE_VOTES)
def create(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = forms.SeriesForm(posted(request))
    if form.is_valid():
        with refusal_in(form):
            series = setting_up.create(organisation, request.user, **form.cleaned_data)
            return redirect(overview_of(series))
    return form_page(
        request,
        form,
        title=gettext("Start a series"),
        button=gettext("Start the series"),
        back_url=reverse("series:list", args=[organisation.slug]),
        back_text=gettext("All series"),
    )


@organiser_view
def overview(request: StaffRequest, series: Series) -> HttpResponse:
    undecided = (
        series.rounds.exclude(state=State.DECIDED)
        .annotate(answers=Count("approvals", filter=Q(approvals__by_model=False)))
        .order_by("number")
        .prefetch_related("options")
    )
    present, zone = series.members.filter(has_left=False), series.organisation.zone
    context = {
        **{state: [r for r in undecided if r.state == state] for state in State.values},
        "latest": latest_decisions(series),
        "members": present.count(),
        "not_in_yet": present.filter(claimed_at=None).count(),
        "opens_at": series.opens_at and formatting.moment(series.opens_at, zone),
        "closes_at": series.closes_at and formatting.moment(series.closes_at, zone),
        "more": hooks.on_overview.render(request, series),
    }
    return page(request, series, "overview", context)


def _ask(
    request: StaffRequest, series: Series, form: Form, title: str, button: str, lead: str = ""
) -> HttpResponse:
    return form_page(
        request,
        form,
        title=title,
        button=button,
        lead=lead,
        about=series.title,
        back_url=overview_of(series),
    )


@organiser_view
def details(request: StaffRequest, series: Series) -> HttpResponse:
    initial = {"title": series.title, "description": series.description}
    form = forms.DetailsForm(posted(request), initial=initial)
    if form.is_valid():
        setting_up.describe(series, request.user, **form.cleaned_data)
        return redirect(overview_of(series))
    return _ask(request, series, form, gettext("Title and description"), gettext("Save"))


@organiser_view
def add_rounds(request: StaffRequest, series: Series) -> HttpResponse:
    last = series.rounds.last()
    carried_over = "\n".join(option.name for option in last.options.all()) if last else ""
    initial = {"after": last.number if last else 0, "options": carried_over}
    form = forms.RoundsForm(posted(request), initial=initial)
    if form.is_valid():
        if form.cleaned_data["after"] != initial["after"]:
            messages.info(request, gettext(rounds.ADDED_MEANWHILE))
            return redirect(overview_of(series))
        with refusal_in(form):
            rounds.draft(series, request.user, **form.cleaned_data)
            return redirect(overview_of(series))
    return _ask(request, series, form, gettext("Add a round"), gettext("Add the round"))


@organiser_view
def drop_round(request: StaffRequest, series: Series, round_id: int) -> HttpResponse:
    round = get_object_or_404(series.rounds, pk=round_id)
    if request.method == "POST":
        rounds.drop(series, request.user, round_id)
        return redirect(overview_of(series))
    lead = gettext("Nothing is decided, and any answers to it are deleted.")
    title = gettext("Remove “%(round)s”?") % {"round": round}
    return confirm(request, series, title, lead, gettext("Remove the round"))


def _zone_note(series: Series) -> str:
    return gettext("Times are in the zone %(zone)s.") % {"zone": series.organisation.zone}


@organiser_view
def open_rounds(request: StaffRequest, series: Series) -> HttpResponse:
    form = forms.OpeningForm(posted(request), series.organisation.zone)
    if form.is_valid():
        rounds.start(series, request.user, **form.cleaned_data)
        return redirect(overview_of(series))
    title = gettext("Open and close by the clock")
    return _ask(request, series, form, title, gettext("Save the times"), _zone_note(series))


@organiser_view
def retime(request: StaffRequest, series: Series) -> HttpResponse:
    closes_at = series.closes_at and timezone.make_naive(series.closes_at)
    initial = {"closes_at": closes_at, "repeat_days": series.repeat_days}
    form = forms.ClosingForm(posted(request), series.organisation.zone, initial=initial)
    if form.is_valid():
        rounds.retime(series, request.user, **form.cleaned_data)
        return redirect(overview_of(series))
    title = gettext("Close by the clock")
    return _ask(request, series, form, title, gettext("Save the times"), _zone_note(series))


@organiser_view
@require_POST
def close(request: StaffRequest, series: Series, round_id: int) -> HttpResponse:
    rounds.close(series, request.user, round_id)
    return redirect(overview_of(series))


def confirm(
    request: StaffRequest, series: Series, title: str, lead: str, button: str
) -> HttpResponse:
    back = overview_of(series)
    return confirmation(request, title, lead, about=series.title, back_url=back, button=button)


@organiser_view
def end(request: StaffRequest, series: Series) -> HttpResponse:
    if request.method == "POST":
        setting_up.end(series, request.user)
        return redirect(overview_of(series))
    lead = gettext(
        "Members can still read the decisions. Rounds that have not closed are removed, and no "
        "more can be added."
    )
    return confirm(request, series, gettext("End this series?"), lead, gettext("End the series"))


@organiser_view
def delete(request: StaffRequest, series: Series) -> HttpResponse:
    if request.method == "POST":
        setting_up.delete(series, request.user)
        messages.success(request, gettext("The series is deleted."))
        return redirect("series:list", series.organisation.slug)
    lead = gettext("Its members, answers and decisions are deleted for good.")
    title = gettext("Delete this series?")
    return confirm(request, series, title, lead, gettext("Yes, delete it"))


@organiser_view
def languages(request: StaffRequest, series: Series) -> HttpResponse:
    def rows() -> list[Series]:
        return [lock(series, even_if_ended=True) if request.method == "POST" else series]

    around = {"frame": "elections/series/staff_base.html", "series": series}
    return translating(request, series, rows, around)
