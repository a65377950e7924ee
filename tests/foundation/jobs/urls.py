from foundation.access.permissions import Permission
from foundation.jobs.models import Job
from tests.url_walk import Url


def declare(organisation):
    job = Job.objects.create(organisation=organisation, title="Counting")
    return [Url("jobs:status", Permission.VIEW_JOBS, {"org": organisation.slug, "job_id": job.pk})]
