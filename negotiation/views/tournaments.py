"""Agent against agent, in bulk. No real party's preferences come near these pages."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.confirming import confirmation
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.charts.bars import Bar, BarChart
from foundation.charts.scatter import Cloud, Point, ScatterChart
from foundation.files import actions as files
from negotiation.actions import tournaments
from negotiation.bargain_review import frontier_cloud, score_axis
from negotiation.engine.agents import AGENTS
from negotiation.forms.bargaining import points
from negotiation.forms.tournaments import TournamentForm
from negotiation.models import Tournament


@requires(Permission.SIMULATE)
@require_safe
def listing(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    kept = organisation.tournaments.select_related("job").defer("report", "scenario")
    context = {"tournaments": Paginator(kept, 30).get_page(request.GET.get("page"))}
    return render(request, "negotiation/bargaining/tournaments.html", context)


@requires(Permission.SIMULATE)
def new(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = TournamentForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_in(form):
            title = form.cleaned_data["title"]
            return redirect(
                tournaments.start(organisation, request.user, title, form.settings(), form.scenario)
            )
    template = "negotiation/bargaining/new_tournament.html"
    return render(request, template, {"form": form}, status=status_of(form))


@requires(Permission.SIMULATE)
@require_safe
def detail(request: StaffRequest, organisation: Organisation, key: str) -> HttpResponse:
    # With its job in one query, so that a job that has finished always has its report.
    tournament = get_object_or_404(organisation.tournaments.select_related("job"), key=key)
    context = {
        "tournament": tournament,
        "file": files.find(organisation, tournament.file_label),
        **(_charts(tournament) if tournament.report else {}),
    }
    return render(request, "negotiation/bargaining/tournament.html", context)


@requires(Permission.SIMULATE)
def delete(request: StaffRequest, organisation: Organisation, key: str) -> HttpResponse:
    tournament = get_object_or_404(organisation.tournaments, key=key)
    if request.method != "POST":
        return confirmation(
            request,
            gettext("Delete this tournament?"),
            gettext("Its figures will be gone. If it is still running, it will stop."),
            about=tournament,
            back_url=tournament.get_absolute_url(),
        )
    tournaments.delete(tournament, request.user)
    messages.success(request, gettext("The tournament has been deleted."))
    return redirect("negotiation:tournaments", organisation.slug)


def _charts(tournament: Tournament) -> dict[str, Any]:
    report: dict[str, Any] = tournament.report or {}
    titles = {name: gettext(AGENTS[name].title) for name in report["agents"]}
    if not tournament.scenario:
        sides = [gettext("Worker"), gettext("Boss")]
    elif len(sides := tournament.scenario["names"]) > 2:
        sides = [gettext("Earlier profile"), gettext("Later profile")]
    ranked = sorted(report["agents"].items(), key=lambda item: -item[1])
    ranking = BarChart(
        gettext("Mean score of each agent, out of 100"),
        [Bar(titles[name], mean, points(mean), marked=True) for name, mean in ranked],
        [gettext("Agent"), gettext("Mean score")],
    )
    clouds = [
        Cloud(
            f"{sides[0]}: {title}",
            [
                Point(
                    row["utilities"][0],
                    row["utilities"][1],
                    f"{sides[1]}: " + titles[row["agents"][1]],
                )
                for row in report["pairings"]
                if row["agents"][0] == name
            ],
        )
        for name, title in titles.items()
    ]
    plane = ScatterChart(
        gettext("Mean scores of each pair of agents"),
        score_axis(sides[0]),
        score_axis(sides[1]),
        [*clouds, *([frontier_cloud(report["frontier"])] if report["frontier"] else [])],
        [gettext("Agents")],
    )
    rows = [
        row
        | {
            "titles": [titles[name] for name in row["agents"]],
            "scores": [points(utility) for utility in row["utilities"]],
            "deals": points(row["agreed"] / row["negotiations"]),
        }
        for row in report["pairings"]
    ]
    return {"ranking": ranking, "plane": plane, "sides": sides, "rows": rows}
