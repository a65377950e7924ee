"""The public pages of winning projects."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from budgets.actions.following import ask_to_follow
from budgets.delivery import totals_of
from budgets.forms.delivery import FollowForm
from budgets.models import Process, Progress, Project
from budgets.searching import having_words
from budgets.views.guards import public_view
from foundation import mail
from foundation.access.throttle import address_of
from foundation.access.views.forms import LINKS_FROM_ONE_ADDRESS, posted, status_of

PER_PAGE = 50


def listing(request: HttpRequest, process: Process, every: QuerySet[Project]) -> dict[str, object]:
    status, words = request.GET.get("status", ""), request.GET.get("q", "").replace("\0", "")[:200]
    shown = every.filter(progress=status) if status in Progress.values else every
    shown = having_words(shown, words, "title")
    rows = shown.select_related("district").defer("description").order_by("title", "pk")
    page = Paginator(rows, PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "status": status, "words": words}
    return context | {"process": process, "totals": totals_of(every)}


@public_view
def projects(request: HttpRequest, process: Process) -> HttpResponse:
    context = listing(request, process, process.projects.public())
    return render(request, "budgets/delivery/projects.html", context)


@public_view
def project(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    shown = process.projects.public().select_related("district", "proposal")
    found = get_object_or_404(shown, pk=number)
    form = FollowForm(posted(request))
    status = status_of(form)
    if mail.is_set_up() and form.is_valid():
        if LINKS_FROM_ONE_ADDRESS.allow(address_of(request)):
            ask_to_follow(found, form.cleaned_data["email"])
            return redirect(f"{request.path}?sent#follow")
        form.add_error(None, _("Too many links have been asked for. Try again in an hour."))
        status = 429
    context = {"process": process, "project": found, "form": form, "has_mail": mail.is_set_up()}
    return render(request, "budgets/delivery/project.html", context, status=status)
