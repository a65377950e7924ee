"""What fills a new form: a preset, or an earlier run."""

from dataclasses import dataclass, field
from typing import Any

from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from foundation.access.models import Organisation
from lab.engine.model import Model
from lab.models import Run


@dataclass(frozen=True)
class StartingPoint:
    settings: dict[str, Any] = field(default_factory=dict)
    sweeps: dict[str, Any] = field(default_factory=dict)
    repeats: int = 1
    seed: int = 0
    title: str = ""
    tables_of: Run | None = None


def starting_point(
    organisation: Organisation, model: Model[Any, Any], query: QueryDict
) -> StartingPoint:
    """From `?preset=`, or from `?like=` a run's key with an optional `case`."""
    if key := query.get("like"):
        run = get_object_or_404(organisation.lab_runs, key=key, model_name=model.name)
        experiment = run.experiment()
        settings, sweeps = dict(experiment.settings), dict(experiment.sweeps)
        if number := query.get("case"):
            cases = {str(n): values for n, values in enumerate(experiment.cases(), 1)}
            if number not in cases:
                raise Http404
            settings, sweeps = settings | cases[number], {}
        is_example = run.on_example and run.files() in ({}, model.example())
        tables_of = None if is_example else run
        return StartingPoint(settings, sweeps, run.repeats, run.seed, tables_of=tables_of)
    if (name := query.get("preset", "")) in model.presets:
        preset = model.presets[name]
        title = gettext(preset.title)
        return StartingPoint(dict(preset.settings), dict(preset.sweeps), preset.repeats, 0, title)
    return StartingPoint()
