"""Importing from Decidim and CONSUL: upload, look, then save."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from budgets import arrivals
from budgets.actions import moving_in
from budgets.forms.moving_in import ExportForm
from budgets.models import Process, Progress, Standing
from budgets.views.guards import staff_view
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.jobs.models import Job

SAMPLE = 10
MOST_LISTED = 100


@staff_view()
def upload(request: StaffRequest, process: Process) -> HttpResponse:
    form = ExportForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, as_projects = form.cleaned_data["file"], form.cleaned_data["target"] == "projects"
        with refusal_in(form, "file"):
            key = moving_in.keep_upload(process, file.name, file.read(), as_projects)
            return redirect(process.url("move_in_preview", key))
    context = {"process": process, "form": form}
    return render(request, "budgets/moving_in/upload.html", context, status=status_of(form))


@staff_view()
def preview(request: StaffRequest, process: Process, key: str) -> HttpResponse:
    job = Job.objects.filter(
        organisation=process.organisation, arguments__key=key, arguments__process_id=process.pk
    ).first()
    if job:
        return render(request, "budgets/moving_in/done.html", {"process": process, "job": job})
    file = arrivals.upload_of(process, key)
    if file is None:
        messages.error(request, _("We keep a file for only an hour. Upload it again."))
        return redirect(process.url("move_in"))
    language = request.GET.get("language", "").replace("\0", "")[:8] or get_language() or "en"
    if "drop" in request.POST:
        moving_in.discard_upload(process, key)
        return redirect(process.url("move_in"))
    if request.method == "POST":
        moving_in.start_import(process, request.user, key, language)
        return redirect(request.path)
    export, as_projects = arrivals.export_in(file, language), file.details["as_projects"]
    plan = arrivals.plan_for(process, export, as_projects)
    sample = [
        (item, (Progress(item.progress or "waiting") if as_projects else Standing(item.standing)))
        for item in plan.new[:SAMPLE]
    ]
    context = {
        "process": process,
        "export": export,
        "plan": plan,
        "as_projects": as_projects,
        "sample": sample,
        "left_out": plan.left_out[:MOST_LISTED],
        "notes": [note.render(_) for note in export.notes],
    }
    return render(request, "budgets/moving_in/preview.html", context)
