"""Where organisers report on projects."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from budgets.actions import delivering
from budgets.forms.delivery import BudgetForm, UpdateForm
from budgets.models import Process
from budgets.views.guards import staff_view
from budgets.views.projects import listing
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import form_page, posted, refusal_in, status_of


@staff_view()
def overview(request: StaffRequest, process: Process) -> HttpResponse:
    context = listing(request, process, process.projects.all())
    return render(request, "budgets/delivery/overview.html", context)


@staff_view()
def report(request: StaffRequest, process: Process, number: int) -> HttpResponse:
    project = get_object_or_404(process.projects, pk=number)
    form = UpdateForm(posted(request), project=project)
    if form.is_valid():
        with refusal_in(form):
            delivering.post_update(project, request.user, **form.cleaned_data)
            messages.success(request, _("The update is posted."))
            return redirect(request.path)
    followers = project.followers.filter(is_confirmed=True).count()
    context = {"process": process, "project": project, "form": form, "followers": followers}
    return render(request, "budgets/delivery/report.html", context, status=status_of(form))


@staff_view()
@require_POST
def remove_update(request: StaffRequest, process: Process, number: int) -> HttpResponse:
    project = get_object_or_404(process.projects, pk=number)
    delivering.remove_update(project, request.user, request.POST.get("key", "").replace("\0", ""))
    messages.success(request, _("The update is removed."))
    return redirect(process.url("deliver_project", number))


@staff_view()
def budget(request: StaffRequest, process: Process, number: int) -> HttpResponse:
    project = get_object_or_404(process.projects.exclude(origin=""), pk=number)
    form = BudgetForm(posted(request), initial={"budget": project.budget})
    back = process.url("deliver_project", number)
    if form.is_valid():
        delivering.set_budget(project, request.user, form.cleaned_data["budget"])
        return redirect(back)
    return form_page(
        request,
        form,
        title=_("Change the budget"),
        about=project.title,
        button=_("Save"),
        back_url=back,
    )


@staff_view()
@require_POST
def remove_project(request: StaffRequest, process: Process, number: int) -> HttpResponse:
    if project := process.projects.filter(pk=number).first():
        delivering.remove_project(project, request.user)
    messages.success(request, _("The project is removed."))
    return redirect(process.url("deliver"))
