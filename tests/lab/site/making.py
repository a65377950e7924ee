from elections.models.election import new_key
from lab.actions import runs


def finished_run(organisation, model_name, **asked):
    """Takes what `runs.start` takes. In tests, a job has run by the time its action returns."""
    run = runs.start(organisation, None, new_key(), model_name, **asked)
    run.refresh_from_db()
    assert run.finished_at, run.job.error
    return run
