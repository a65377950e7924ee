"""The team's analysis and export pages."""

from typing import Any

from django import forms
from django.http import Http404
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from foundation.access.guards import StaffRequest
from foundation.files import actions as files
from studies import datasets
from studies.actions import exports
from studies.comparing import TIME, Names
from studies.definition.analysis import Comparison
from studies.models import Mode, Study
from studies.reports import REPORTS
from studies.views.guards import team_view

CONTENTS = {
    "participants": _("Wide: a row for each participant"),
    "answers": _("Long: a row for each answer, with the reason for each gap"),
    "pages": _("The time spent on each page"),
    "codebook": _("What each column means"),
    "trials": _("A row for each crossing, with its levels and ratings"),
    "trajectories": _("Where the car and the pedestrian were at each tick"),
    "trials_codebook": _("What each column of the trials and trajectories means"),
    "datapackage": _("A description of the CSV files, for programs"),
}


class ExploreForm(forms.Form):
    outcome = forms.ChoiceField(label=_("Outcome"))
    between = forms.ChoiceField(label=_("Compare between"))
    before = forms.ChoiceField(label=_("As a change from"), required=False)
    cluster = forms.ChoiceField(label=_("People belong together by"), required=False)

    def __init__(self, names: Names, data: Any) -> None:
        super().__init__(data)
        self.names = names
        numbers = [(name, names.label(name)) for name in names.numbers]
        ways = [("arm", gettext("Arms"))] * bool(names.design.arms)
        ways += [(factor, factor) for factor in names.factors]
        ways += [(TIME, gettext("Before and after"))]
        ways += [(name, names.label(name)) for name in names.measures if names.groups(name)]
        for field, choices in {
            "outcome": numbers,
            "between": ways,
            "before": [("", gettext("Not a change")), *numbers],
            "cluster": [("", gettext("Nothing")), *((name, name) for name in names.measures)],
        }.items():
            self.fields[field].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and (problem := self.names.problem(Comparison(**self.cleaned_data))):
            raise forms.ValidationError(problem.render(gettext))


def mode_of(request: StaffRequest) -> Mode:
    return Mode.SIMULATED if request.GET.get("data") == Mode.SIMULATED else Mode.REAL


@team_view
@require_safe
def analysis(request: StaffRequest, study: Study) -> HttpResponseBase:
    from studies.analysing import analyse  # Loads scipy, which the server's start does without.

    mode = mode_of(request)
    editions = datasets.editions(study, mode)
    context: dict[str, Any] = {"study": study, "mode": mode, "editions": editions}
    if editions:
        asked = request.GET.getlist("version")
        chosen = [e for e in editions if e.name in asked] or datasets.alike(editions)
        dataset = datasets.load(study, mode, [edition.version for edition in chosen])
        form = ExploreForm(Names(dataset.design), request.GET if "outcome" in request.GET else None)
        found = analyse(dataset, [Comparison(**form.cleaned_data)] if form.is_valid() else [])
        arms = dict(dataset.variables["arm"].levels)
        if arms and found.flow[0].by_arm[""]:
            arms[""] = gettext("No arm")
        context |= {
            "chosen": chosen,
            "pools_unlike": datasets.alike(chosen) != chosen,
            "analysis": found,
            "arms": arms.values(),
            "flow": [
                (stage.label, stage.by_arm.total(), [stage.by_arm[str(arm)] for arm in arms])
                for stage in found.flow
            ],
            "form": form,
            "reports": [report for report in REPORTS if report.applies_to(dataset.design)],
        }
    return render(request, "studies/data/analysis.html", context)


@team_view
@require_http_methods(["GET", "HEAD", "POST"])
def export(request: StaffRequest, study: Study) -> HttpResponseBase:
    mode = mode_of(request)
    if request.method == "POST":
        exports.ask_for_export(study, mode, request.user)
        return redirect(request.get_full_path())
    offered = exports.offered(study, mode)
    bundle = offered.pop(exports.BUNDLE, None)
    context = {
        "study": study,
        "mode": mode,
        "job": exports.latest_job(study, mode),
        "bundle": bundle,
        "files": [(name, file, CONTENTS[name.split(".")[0]]) for name, file in offered.items()],
        "people": study.participants.filter(mode=mode).count(),
    }
    return render(request, "studies/data/export.html", context)


@team_view
@require_safe
def download(request: StaffRequest, study: Study, name: str) -> HttpResponseBase:
    if (file := exports.offered(study, mode_of(request)).get(name)) is None:
        raise Http404
    exports.record_download(study, file, request.user)
    return files.download(file)
