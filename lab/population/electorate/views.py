from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in, status_of
from lab.actions import runs
from lab.models import Case
from lab.population.electorate.forms import VoteForm
from lab.views.guards import case_view


@case_view
def new(request: StaffRequest, case: Case) -> HttpResponse:
    """A new run with this case's settings and seed, so that the same people vote."""
    run = case.run
    if run.model_name != "population":
        raise Http404
    form = VoteForm(posted(request), request.FILES or None, case)
    if form.is_valid():
        with refusal_in(form):
            return redirect(
                runs.start(
                    run.organisation,
                    request.user,
                    form.cleaned_data["key"],
                    run.model_name,
                    settings=form.settings(),
                    files=form.tables(),
                    seed=run.seed,
                    title=form.title(),
                    on_example=run.on_example,
                )
            )
    context = {"form": form, "case": case}
    return render(request, "lab/population/electorate/new.html", context, status=status_of(form))
