from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from foundation.access.guards import StaffRequest
from foundation.access.models import Organisation
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.downloads import written_file
from lab.actions import runs
from lab.engine.catalogue import NAMES, model_named
from lab.engine.data import MOST_BYTES, MOST_FILES
from lab.forms.runs import RunForm
from lab.forms.starting_points import starting_point
from lab.showing import words
from lab.views.guards import lab_view

RUNS_ON_A_PAGE = 30


@lab_view
@require_safe
def home(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    """`?model=` narrows the list of runs."""
    kept = organisation.lab_runs.select_related("job")
    if only := (name if (name := request.GET.get("model")) in NAMES else ""):
        kept = kept.filter(model_name=only)
    page = Paginator(kept, RUNS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "models": [model_named(name) for name in NAMES],
        "only": only,
        "page": page,
        "runs": [(run, words.facts(run)) for run in page],
    }
    return render(request, "lab/home.html", context)


@lab_view
def new(request: StaffRequest, organisation: Organisation, name: str) -> HttpResponse:
    model = model_named(name)
    start = starting_point(organisation, model, request.GET)
    form = RunForm(posted(request), request.FILES, request.membership, model, start)
    if form.is_valid():
        with refusal_in(form):
            key = form.cleaned_data["key"]
            return redirect(runs.start(organisation, request.user, key, name, **form.asked()))
    form.hold_uploads()
    limits = {"most_files": MOST_FILES, "megabytes": MOST_BYTES // 10**6}
    context = {"model": model, "form": form, **limits}
    return render(request, "lab/new.html", context, status=status_of(form))


@lab_view
@require_safe
def example(request: StaffRequest, organisation: Organisation, name: str) -> FileResponse:
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for table, content in model_named(name).example().items():
            archive.writestr(table, content)
    return written_file(f"{name}-example.zip", file)
