"""One small run of each model. The jobs do all the work, so the demo starts no later."""

from foundation.access.models import Organisation, User
from lab.actions import runs
from lab.engine.catalogue import NAMES, model_named
from lab.engine.experiment import plan


def fill(organisation: Organisation, user: User) -> None:
    """Add the runs that are missing."""
    there = set(organisation.lab_runs.values_list("key", flat=True))
    for number, name in enumerate(NAMES, 1):
        if (key := f"de00000013{number:02}") not in there:
            model = model_named(name)
            preset = next(iter(model.presets.values()))
            experiment = plan(model, preset.settings, preset.sweeps, preset.repeats)
            run = runs.unsaved(organisation, key, experiment, preset.title, on_example=True)
            runs.queue(run, user)
