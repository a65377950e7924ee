"""Reporting a proposal, and the moderators' pages."""

from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from budgets.actions import reporting
from budgets.forms.review import HideForm, ReportForm
from budgets.models import Process
from budgets.review.queue import sent_to
from budgets.views.guards import public_view, staff_view
from foundation.access.guards import StaffRequest
from foundation.access.permissions import Permission
from foundation.access.throttle import Limit, address_of
from foundation.access.views.forms import posted, status_of

REPORTS_FROM_ONE_ADDRESS = Limit("proposal-reports", attempts=30, window=timedelta(hours=1))


@public_view
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    proposal = get_object_or_404(process.proposals.public(), number=number)
    form = ReportForm(posted(request))
    status = status_of(form)
    if form.is_valid():
        if REPORTS_FROM_ONE_ADDRESS.allow(address_of(request)):
            reporting.report(proposal, **form.cleaned_data)
            messages.success(request, gettext("Thank you. A moderator will look at it."))
            return redirect(process.url("proposal", number))
        form.add_error(None, gettext("Too many reports have come from here. Try again in an hour."))
        status = 429
    context = {"process": process, "proposal": proposal, "form": form}
    return render(request, "budgets/review/report.html", context, status=status)


@staff_view(Permission.MODERATE)
@require_safe
def reports(request: StaffRequest, process: Process) -> HttpResponse:
    shows_hidden = "hidden" in request.GET
    listed = sent_to(process).filter(is_hidden=shows_hidden).only("process", "number", "title")
    if not shows_hidden:
        listed = listed.filter(reports__isnull=False).annotate(times=Count("reports"))
    ordered = listed.order_by(*([] if shows_hidden else ["-times"]), "number")
    pages = Paginator(ordered, 50).get_page(request.GET.get("page"))
    context = {"process": process, "pages": pages, "shows_hidden": shows_hidden}
    return render(request, "budgets/review/reports.html", context)


@staff_view(Permission.MODERATE)
@require_http_methods(["GET", "HEAD", "POST"])
def moderate(request: StaffRequest, process: Process, number: int) -> HttpResponse:
    proposal = get_object_or_404(sent_to(process), number=number)
    form, seen = HideForm(posted(request)), request.POST.get("dismiss", "")
    if "restore" in request.POST:
        reporting.restore(proposal, request.user)
        news = gettext("No. %(number)s can be seen again.")
    elif seen.isdecimal() and len(seen) < 18:
        reporting.dismiss_reports(proposal, request.user, int(seen))
        news = gettext("No. %(number)s stays as it is.")
    elif form.is_valid():
        reporting.hide(proposal, request.user, form.cleaned_data["reason"])
        news = gettext("No. %(number)s is hidden.")
    else:
        context = {"process": process, "proposal": proposal, "form": form}
        context["reports"] = list(proposal.reports.all())
        return render(request, "budgets/review/moderate.html", context, status=status_of(form))
    messages.success(request, news % {"number": number})
    return redirect(process.url("reports"))
