"""A budget year's own page, and setting one up."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from budgets.actions import processes as actions
from budgets.forms.processes import ProcessForm
from budgets.models import Process, Standing
from budgets.views.guards import public_view, staff_view
from budgets.year import steps_of
from elections.preludes import prelude_of
from foundation import mail
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.languages.views import translating
from foundation.pages.drafts import unchecked_pages


@require_safe
@public_view
def about(request: HttpRequest, process: Process) -> HttpResponse:
    vote = process.election
    context = {
        "process": process,
        "vote": vote,
        "steps": steps_of(process),
        "discussion": prelude_of(vote).address if vote and vote.is_editable else "",
    }
    return render(request, "budgets/process/about.html", context)


def on_home(request: HttpRequest) -> str:
    listed = Process.objects.filter(is_public=True).select_related("organisation", "election")
    return render_to_string("budgets/process/on_home.html", {"processes": listed})


@requires(Permission.VIEW_VOTES)
def processes(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    listed = organisation.processes.select_related("election")
    return render(request, "budgets/process/list.html", {"processes": listed})


@requires(Permission.MANAGE_VOTES)
def create(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = ProcessForm.starting(organisation, posted(request))
    if form.is_valid():
        with refusal_in(form, "title"):
            process = actions.create_process(organisation, request.user, **form.cleaned_data)
            return redirect(process.url("manage"))
    return render(request, "budgets/process/new.html", {"form": form}, status=status_of(form))


@staff_view(Permission.VIEW_VOTES)
def manage(request: StaffRequest, process: Process) -> HttpResponse:
    counts = dict(process.proposals.values_list("standing").annotate(Count("pk")).order_by())
    sent = [standing for standing in Standing if standing is not Standing.DRAFT]
    context = {
        "process": process,
        "steps": steps_of(process),
        "counts": [(standing.label, counts[standing]) for standing in sent if standing in counts],
        "is_deletable": actions.is_deletable(process),
        "has_mail": mail.is_set_up(),
        "unchecked": unchecked_pages(process.organisation),
    }
    return render(request, "budgets/process/manage.html", context)


@staff_view()
def settings(request: StaffRequest, process: Process) -> HttpResponse:
    form = ProcessForm.changing(process, posted(request))
    if form.is_valid():
        with refusal_in(form):
            actions.change_process(process, request.user, **form.cleaned_data)
            messages.success(request, _("The dates and rules are saved."))
            return redirect(process.url("manage"))
    context = {"process": process, "form": form}
    return render(request, "budgets/process/settings.html", context, status=status_of(form))


@staff_view()
@require_POST
def set_public(request: StaffRequest, process: Process, *, is_public: bool) -> HttpResponse:
    actions.set_public(process, request.user, is_public=is_public)
    said = _("Everyone can now see it.") if is_public else _("Only staff can see it now.")
    messages.success(request, said)
    return redirect(process.url("manage"))


@staff_view()
@require_POST
def delete(request: StaffRequest, process: Process) -> HttpResponse:
    actions.delete_process(process, request.user)
    messages.success(request, _("The budget year is deleted."))
    return redirect("budgets:processes", process.organisation.slug)


@staff_view()
def languages(request: StaffRequest, process: Process) -> HttpResponse:
    around = {"frame": "budgets/staff_base.html", "process": process}
    return translating(request, process, lambda: [Process.objects.get(pk=process.pk)], around)
