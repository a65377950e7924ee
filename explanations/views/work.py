from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from elections.models import Act, Contest, Kind
from elections.views.guards import organiser_view
from explanations.actions import explain_again
from explanations.queries import Explained
from explanations.views.guards import result_view
from foundation.access.guards import StaffRequest


@never_cache
@result_view
def progress(request: HttpRequest, explained: Explained) -> HttpResponse:
    """For static/js/job.js, which reloads the page once the job that it waits for has ended."""
    job = explained.job
    if job is None or str(job.pk) != request.GET.get("job"):
        return JsonResponse({"finished": True, "percent": None})
    return JsonResponse({"finished": job.finished, "percent": job.percent})


@organiser_view(Act.SEE_TOTALS)
@require_POST
def restart(request: StaffRequest, contest: Contest) -> HttpResponse:
    result = get_object_or_404(contest.results.exclude(contest__kind=Kind.MOTION), official=True)
    explain_again(result, request.user)
    return redirect(Explained(result).result_url)
