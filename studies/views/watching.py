"""The live funnel."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_GET

from foundation.access.guards import StaffRequest
from studies import quotas
from studies.models import Mode, Participant, Study
from studies.models.recruiting import Recruitment
from studies.recruiting.funnel import funnel
from studies.views.guards import team_view


@team_view
@require_GET
def watch(request: StaffRequest, study: Study) -> HttpResponse:
    mode = Mode.SIMULATED if request.GET.get("data") == Mode.SIMULATED else Mode.REAL
    people = study.participants.filter(mode=mode)
    context: dict[str, object] = {"study": study, "mode": mode, "topic": f"study:{study.pk}"}
    if newest := people.select_related("version").order_by("version_id").last():
        design = newest.version.design
        labels = {arm.name: arm.label or arm.name for arm in design.arms}
        arm = request.GET.get("arm") if request.GET.get("arm") in labels else None
        found = funnel(people, design, arm)
        statuses = [status for status in Participant.Status if found.statuses[status]]
        filled = quotas.filled(study, mode)
        limits = [(quota.name, filled.get(quota.name, 0), quota.limit) for quota in design.quotas]
        if mode == Mode.REAL and (total := Recruitment.of(study).total) is not None:
            limits.insert(0, (gettext("Everybody"), filled.get(quotas.TOTAL, 0), total))
        context |= {
            "funnel": found,
            "started": found.statuses.total(),
            "statuses": [(status.label, found.statuses[status]) for status in statuses],
            "arm": arm,
            "arms": labels,
            "arm_rows": [
                (labels.get(name, name), [(status.label, counts[status]) for status in statuses])
                for name, counts in found.by_arm.items()
            ],
            "quotas": limits,
        }
    return render(request, "studies/recruiting/watch.html", context)
