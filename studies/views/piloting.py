"""Sending bots through the draft."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from foundation.access.guards import StaffRequest
from foundation.access.views.forms import refusal_in
from studies.actions import designing, piloting
from studies.forms.piloting import PilotForm
from studies.models import Mode, Study
from studies.models.pilots import Pilot
from studies.views.guards import team_view


@team_view
@require_http_methods(["GET", "POST"])
def pilot(request: StaffRequest, study: Study) -> HttpResponse:
    design = designing.draft_of(study)
    context = {"study": study, "problems": designing.problems_of(study, design)}
    form = None if context["problems"] else PilotForm(design, request.POST or None)
    if form and form.is_valid():
        number, seed = form.cleaned_data["number"], form.cleaned_data["seed"]
        with refusal_in(form):
            piloting.start_pilot(study, request.user, number, seed, form.behaviour())
            return redirect(request.path)
    context |= {
        "form": form,
        "pilot": Pilot.objects.filter(study=study).select_related("job").first(),
        "bots": study.participants.filter(mode=Mode.SIMULATED).count(),
    }
    status = 422 if form and form.errors else 200
    return render(request, "studies/bots/pilot.html", context, status=status)


@team_view
@require_POST
def delete_bots(request: StaffRequest, study: Study) -> HttpResponse:
    piloting.delete_bots(study, request.user)
    messages.success(request, gettext("The bots' data has been deleted."))
    return redirect("studies:pilot", study.organisation.slug, study.key)
