"""The team's pages on crossings: everybody's paths, one person's, and a replay."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from driving import replays
from driving.engine.levels import Levels
from driving.engine.ratings import POINTS, TERMS
from driving.forms.ratings import WORDS
from driving.models import Trial
from foundation.access.guards import StaffRequest
from studies import datasets
from studies.driving import lattice, series
from studies.models import Mode, Rater, Study
from studies.steps.driving import pages_in
from studies.views.data import mode_of
from studies.views.guards import team_view


@team_view
@require_safe
def paths(request: StaffRequest, study: Study) -> HttpResponse:
    mode = mode_of(request)
    editions = datasets.editions(study, mode)
    chosen = [e for e in editions if e.name in request.GET.getlist("version")]
    chosen = chosen or datasets.alike(editions)
    context: dict[str, Any] = {"study": study, "mode": mode}
    if chosen and pages_in(chosen[-1].version.design):
        context |= _findings(request, datasets.load(study, mode, [e.version for e in chosen]))
        context |= {"chosen": chosen, "pools_unlike": datasets.alike(chosen) != chosen}
    return render(request, "studies/driving/paths.html", context)


@team_view
@require_safe
def people(request: StaffRequest, study: Study) -> HttpResponse:
    """Everybody, in any version and whether or not the analysis leaves them out."""
    raters = _raters(study).filter(participant__mode=mode_of(request))
    page = Paginator(raters, 50).get_page(request.GET.get("page"))
    rows = [(one, lattice.named(one.path.resting_place)) for one in series.of(list(page))]
    context = {"study": study, "page": page, "rows": rows}
    return render(request, "studies/driving/people.html", context)


@team_view
@require_safe
def person(request: StaffRequest, study: Study, rater: int) -> HttpResponse:
    from studies.driving import report  # Loads scipy, which the server's start does without.

    [one] = series.of([get_object_or_404(_raters(study), pk=rater)])
    trials = one.rater.drive.trials.defer("track", "frames")
    context = _about(study, one.rater) | {
        "path": one.path,
        "rests_at": lattice.named(one.path.resting_place),
        "ideal": lattice.named(Levels(*one.rater.ideal)) if one.rater.ideal else "",
        "lattice": lattice.drawing([one.path]) | {"numbers": lattice.numbered(one.path)},
        "chart": report.own_chart(one.path),
        "trials": [_described(trial, one.path.scale) for trial in trials],
    }
    return render(request, "studies/driving/person.html", context)


@team_view
@require_safe
def replay(request: StaffRequest, study: Study, rater: int, trial: int) -> HttpResponse:
    owner = get_object_or_404(_raters(study), pk=rater)
    played = get_object_or_404(owner.drive.trials.exclude(walks=""), pk=trial)
    context = _about(study, owner) | {"played": _described(played, owner.drive.scale)}
    context |= replays.context(request, played)
    return render(request, "studies/driving/replay.html", context)


def _raters(study: Study) -> QuerySet[Rater]:
    raters = Rater.objects.filter(participant__study=study).exclude(participant__mode=Mode.PREVIEW)
    return raters.select_related("participant", "drive")


def _about(study: Study, rater: Rater) -> dict[str, Any]:
    return {"study": study, "rater": rater, "mode": rater.participant.mode}


def _described(trial: Trial, scale: str) -> dict[str, Any]:
    given = trial.ratings
    said = [WORDS[scale][term][POINTS.index(given[term])] for term in TERMS] if given else []
    return {"trial": trial, "levels": lattice.named(trial.levels), "said": said}


def _findings(request: StaffRequest, dataset: datasets.Dataset) -> dict[str, Any]:
    from studies.driving import report

    pages = pages_in(dataset.design)
    key = request.GET.get("step", "")
    key = key if key in pages else pages[0]
    included = set(dataset.included().index)
    raters = _raters(dataset.study).filter(participant__mode=dataset.mode, page=key)
    everyone = series.of([rater for rater in raters if rater.participant_id in included])
    shown = everyone = [one for one in everyone if one.path.ratings]
    arms = {str(arm): label for arm, label in dataset.variables["arm"].levels.items()}
    clusters = report.clusters(everyone)
    numbered = {str(n): some for n, some in enumerate(clusters.members if clusters else [], 1)}
    if (cluster := request.GET.get("cluster", "")) in numbered:
        shown = numbered[cluster]
    if (arm := request.GET.get("arm", "")) in arms:
        shown = [one for one in shown if one.rater.participant.arm == arm]
    return {
        "pages": pages,
        "arms": arms,
        "asked": {"step": key, "arm": arm, "cluster": cluster},
        "everyone": len(everyone),
        "clusters": clusters,
        "cluster_numbers": list(numbered),
        "cluster_rows": report.cluster_rows(clusters, arms) if clusters else [],
        "overview": report.overview(shown, arms) if shown else None,
    }
