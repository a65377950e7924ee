from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.jobs.models import Job


@requires(Permission.VIEW_JOBS)
@require_safe
def status(request: StaffRequest, organisation: Organisation, job_id: UUID) -> HttpResponse:
    job = get_object_or_404(organisation.jobs, pk=job_id)
    state = Job.State.QUEUED if job.state in Job.WAITING else job.state
    return JsonResponse({"state": state, "finished": job.finished, "percent": job.percent})
