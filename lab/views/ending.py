from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from foundation.access.guards import StaffRequest
from foundation.access.views.confirming import confirmation
from lab.actions import runs
from lab.models import Run
from lab.views.guards import run_view


@run_view
@require_POST
def stop(request: StaffRequest, run: Run) -> HttpResponse:
    runs.stop(run, request.user)
    return redirect(run)


@run_view
def delete(request: StaffRequest, run: Run) -> HttpResponse:
    if request.method != "POST":
        lead = gettext(
            "Its figures and tables will be gone. If it is still running, it will stop. "
            "Other runs keep their own copies of the tables."
        )
        title = gettext("Delete this run?")
        return confirmation(request, title, lead, about=run, back_url=run.get_absolute_url())
    runs.delete(run, request.user)
    messages.success(request, gettext("The run has been deleted."))
    return redirect("lab:home", run.organisation.slug)
