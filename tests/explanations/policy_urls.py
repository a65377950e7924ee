from explanations.engine.policies.car_survey import edition
from explanations.policies.models import CarSurvey
from foundation.jobs.models import Job
from tests.url_walk import ANYONE, Url


def declare():
    job = Job.objects.create()  # A survey that is under way, so that no visit starts one.
    CarSurvey.objects.create(edition=edition(), levels="0,0,0", job=job)
    pages = ("car", "when", "why_not", "tree", "compare", "fidelity")
    return [
        *(Url(f"policies:{name}", ANYONE, status=200) for name in pages),
        Url("policies:moment", ANYONE, status=400),
        Url("policies:progress", ANYONE, {"job_id": job.pk}, status=200),
    ]
