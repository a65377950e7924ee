"""The organiser's list of plans, and making and publishing one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from allocations import hooks, lists
from allocations.actions import publishing, setting_up, solving, wishing
from allocations.drawing import draw
from allocations.drawing.parts import shown
from allocations.engine.kinds import KINDS
from allocations.engine.model import Aim
from allocations.models import Allocation
from allocations.views import downloads, showing
from allocations.views.guards import organiser_view, page_of
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.confirming import confirmation
from foundation.downloads import json_file


@requires(Permission.MANAGE_VOTES)
def allocations(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    everything = organisation.allocations.defer("data", "clash")
    context = {
        "page": Paginator(everything, 50).get_page(request.GET.get("page")),
        "kinds": [(name, _(kind.title), _(kind.summary)) for name, kind in KINDS.items()],
    }
    return render(request, "allocations/list.html", context)


@organiser_view
def overview(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    version, published = allocation.versions.first(), allocation.published
    context = {
        "allocation": allocation,
        "missing": lists.missing(allocation.declaration, lists.with_wishes(allocation)),
        "invited": allocation.people.count(),
        "answered": allocation.people.exclude(answered_at=None).count(),
        "is_working": allocation.job and not allocation.job.finished,
        "clash": showing.clash_in_words(allocation),
        "extra": hooks.on_overview.render(request, allocation),
    }
    if version:
        before = published.plan if published and published != version else None
        context |= {
            "version": version,
            "is_published": version == published,
            "is_current": version.revision == allocation.revision,
            "drawing": draw(version.problem, version.plan, before=before),
            "standing": showing.standing(version),
            "value_label": _(version.problem.value_label),
            "value": shown(version.plan.value),
            "bound": shown(version.plan.bound),
        }
    return render(request, "allocations/overview.html", context)


@organiser_view
@require_POST
def solve(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    seconds = solving.LONG_SECONDS if "longer" in request.POST else solving.USUAL_SECONDS
    aim: Aim = "changes" if request.POST.get("aim") == "changes" else "quality"
    solving.start(allocation, request.user, seconds, aim)
    return redirect(page_of(allocation))


@organiser_view
@require_POST
def publish(request: StaffRequest, allocation: Allocation, number: int) -> HttpResponse:
    publishing.publish(allocation, request.user, number)
    messages.success(request, _("Published. People see the plan through their own links."))
    return redirect(page_of(allocation))


@organiser_view
@require_POST
def withdraw(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    publishing.withdraw(allocation, request.user)
    return redirect(page_of(allocation))


@organiser_view
@require_POST
def take_wishes(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    wishing.take_wishes(allocation, request.user, is_open="open" in request.POST)
    return redirect(page_of(allocation))


@organiser_view
def plan_file(
    request: StaffRequest, allocation: Allocation, number: int, suffix: str
) -> FileResponse:
    return downloads.plan_file(get_object_or_404(allocation.versions, pk=number), suffix)


@organiser_view
def problem_file(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    return json_file("problem.json", lists.problem_of(allocation).to_json(), indent=1)


@organiser_view
def delete(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    if request.method == "POST":
        setting_up.delete(allocation, request.user)
        messages.success(request, _("The plan is deleted."))
        return redirect("allocations:list", allocation.organisation.slug)
    lead = _("Its lists, wishes, plans and questions all go. This cannot be undone.")
    back = page_of(allocation, "set_up")
    return confirmation(
        request, _("Delete this plan?"), lead, about=allocation.title, back_url=back
    )
