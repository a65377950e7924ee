from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from foundation.access.models import Organisation
from foundation.jobs.models import Job
from foundation.jobs.queues import Queue
from foundation.jobs.running import Progress, run_job

__all__ = ["Progress", "Queue", "jobs_for", "start_job"]


@transaction.atomic
def start_job(
    organisation: Organisation | None,
    function: Callable[..., object],
    title: object,
    queue: Queue = Queue.DEFAULT,
    /,
    **kwargs: object,
) -> Job:
    """Have the queue's worker call `function(progress, **kwargs)` once this transaction commits.

    The function is module-level and safe to run again, and the arguments fit in JSON. An
    InputError that it raises is shown as the reason why the job failed.
    """
    path = _path_of(function)
    import_string(path)  # Fail here, not in the worker, if it cannot be found by name.
    job = Job.objects.create(
        organisation=organisation,
        title=str(title),
        function=path,
        arguments=kwargs,
        queue=queue,
        state=Job.waiting_in(queue),
    )
    # The queue is a table, so the job and its place in the queue commit together or not at all.
    run_job.using(queue_name=queue).enqueue(str(job.pk))
    return job


def jobs_for(function: Callable[..., object], /, **kwargs: object) -> QuerySet[Job]:
    """Those that were started for `function` with at least these arguments, oldest first."""
    arguments = {f"arguments__{name}": value for name, value in kwargs.items()}
    return Job.objects.filter(function=_path_of(function), **arguments).order_by("created_at")


def _path_of(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__qualname__}"
