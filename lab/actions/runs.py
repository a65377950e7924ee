"""Starting, stopping and deleting a run."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.files import actions as stored
from foundation.jobs.actions import Queue, start_job
from foundation.jobs.simulations import key_of, refuse_when_busy
from lab.actions import keeping, working
from lab.engine.catalogue import model_named
from lab.engine.data import check_amount, read_data
from lab.engine.experiment import Experiment, check_time, plan
from lab.engine.model import Files
from lab.models import Run

MOST_WAITING = 6

audit.describe(
    {
        "lab.started": gettext_lazy("Started the lab run “%(subject)s”."),
        "lab.stopped": gettext_lazy("Stopped the lab run “%(subject)s”."),
        "lab.deleted": gettext_lazy("Deleted the lab run “%(subject)s”."),
    }
)


def start(
    organisation: Organisation,
    actor: User | None,
    form_key: str,
    model_name: str,
    *,
    settings: Mapping[str, Any] | None = None,
    sweeps: Mapping[str, Sequence[Any]] | None = None,
    repeats: int = 1,
    seed: int = 0,
    files: Files | None = None,
    title: str = "",
    on_example: bool = False,
) -> Run:
    """Without `files` it runs on the example. The same form sent twice starts one run."""
    model = model_named(model_name)
    experiment = plan(model, settings, sweeps, repeats, seed)
    tables = files or model.example()
    check_amount(len(tables), sum(map(len, tables.values())))
    digests = sorted((name, hashlib.sha256(data).digest()) for name, data in tables.items())
    asked = model_name, experiment.settings, experiment.sweeps, repeats, seed, digests, title
    key = key_of(form_key, asked)
    if earlier := organisation.lab_runs.filter(key=key).first():
        return earlier
    refuse_when_busy(organisation.lab_runs.all(), MOST_WAITING)
    check_time(experiment, read_data(model, tables))
    run = unsaved(organisation, key, experiment, title, on_example=on_example or not files)
    keeping.store_tables(run, tables)  # Before the transaction, so that no voter waits for it.
    with transaction.atomic():
        if earlier := organisation.lab_runs.filter(key=key).first():
            return earlier
        refuse_when_busy(organisation.lab_runs.all(), MOST_WAITING)
        return queue(run, actor)


def unsaved(
    organisation: Organisation, key: str, experiment: Experiment, title: str, *, on_example: bool
) -> Run:
    return Run(
        organisation=organisation,
        key=key,
        model_name=experiment.model.name,
        title=title[:100],
        settings=experiment.settings,
        sweeps=list(experiment.sweeps.items()),
        repeats=experiment.repeats,
        seed=experiment.seed,
        on_example=on_example,
    )


@transaction.atomic
def queue(run: Run, actor: User | None) -> Run:
    """With no further checks. If it has no tables, its job gives it the example."""
    run.save()
    keeping.keep_for_good(run)
    title = gettext_lazy("Simulating")
    run.job = start_job(run.organisation, working.work, title, Queue.MODELS, pk=run.pk)
    run.save(update_fields=["job"])
    audit.record(run.organisation, actor, "lab.started", run)
    return run


@transaction.atomic
def stop(run: Run, actor: User | None) -> None:
    """Its settings and tables stay, so that it can be changed and run again."""
    if run.is_under_way and working.wanted(run.pk).update(job=None):
        audit.record(run.organisation, actor, "lab.stopped", run)


@transaction.atomic
def delete(run: Run, actor: User | None) -> None:
    audit.record(run.organisation, actor, "lab.deleted", run)
    stored.discard(run.organisation, run.label())
    run.delete()
