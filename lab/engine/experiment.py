"""An experiment: a model's settings, the values to sweep, repeats and a seed."""

import hashlib
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from foundation.messages import InputError, Message, _
from foundation.parameters import Parameter, known_name, parameters_of
from foundation.tables.text import excerpt
from lab.engine.data import Data
from lab.engine.model import Model, Outcome, Preset, Progress
from lab.engine.summary import Summary, Tally

MOST_SWEEPS = 2
MOST_CASES = 60
MOST_RUNS = 2000
MOST_MINUTES = 60
STEPS_IN_A_RUN = 100

REPEATS = Parameter(
    _("Repeats"), _("How often each case is run. Two or more give an interval."), 1, 1, 200
)
SEED = Parameter(_("Seed"), _("The same seed gives the same results."), 0, 0, 2**32 - 1)

type Keep = Callable[[int, Outcome], None]
"""Gets a case's number, from 1, and its first repeat, which is then let go."""


@dataclass(frozen=True)
class Experiment:
    """Made by `plan`, which checks it."""

    model: Model[Any, Any]
    settings: Mapping[str, Any]
    """Every parameter. A swept one has its first value."""
    sweeps: Mapping[str, Sequence[Any]]
    repeats: int
    seed: int

    def cases(self) -> list[dict[str, Any]]:
        """The swept values of each. The first parameter changes fastest."""
        combinations = product(*reversed(list(self.sweeps.values())))
        return [dict(zip(self.sweeps, reversed(values), strict=True)) for values in combinations]

    def settings_of(self, case: Mapping[str, Any]) -> Any:
        return self.model.settings(**{**self.settings, **case})

    def unused(self) -> set[str]:
        """The parameters that have no effect in any case."""
        each = (set(self.model.unused(self.settings_of(case))) for case in self.cases())
        return set.intersection(*each)

    def notes(self) -> list[Message]:
        """One for each parameter that was changed in vain."""
        unused = self.unused()
        template = _("“%(label)s” (%(name)s) had no effect, given the other settings.")
        return [
            Message(template, {"label": parameter.label, "name": name})
            for name, parameter in parameters_of(self.model.settings).items()
            if name in unused and self.settings[name] != parameter.default
        ]

    def seeds(self) -> list[int]:
        """The same for every case, so that differences are paired.

        The first is the seed itself. The rest are hashed: counting up would make the experiments
        with seeds 0 and 1 share all but one of their runs.
        """
        hashes = (hashlib.sha256(f"{self.seed} {n}".encode()) for n in range(1, self.repeats))
        return [self.seed, *(int.from_bytes(each.digest()[:4]) for each in hashes)]


def preset_named(model: Model[Any, Any], name: str) -> Preset:
    if name.lower() not in model.presets:
        template = _("“%(name)s” is not a preset. Choose from: %(known)s.")
        raise InputError(template, name=excerpt(name), known=", ".join(model.presets))
    return model.presets[name.lower()]


def plan(
    model: Model[Any, Any],
    settings: Mapping[str, Any] | None = None,
    sweeps: Mapping[str, str | Sequence[Any]] | None = None,
    repeats: int = 1,
    seed: int = 0,
) -> Experiment:
    """Values, and a sweep's whole list or range, may be text as somebody typed it."""
    parameters = parameters_of(model.settings)
    values = {name: parameter.default for name, parameter in parameters.items()}
    for typed, value in (settings or {}).items():
        name = known_name(typed, parameters)
        values[name] = parameters[name].checked(name, value)
    swept = {}
    for typed, listed in (sweeps or {}).items():
        name = known_name(typed, parameters)
        swept[name] = sweep_values(name, parameters[name], listed)
        values[name] = swept[name][0]
    repeats, seed = REPEATS.checked("repeats", repeats), SEED.checked("seed", seed)
    _check_size(swept, repeats)
    experiment = Experiment(model, values, swept, repeats, seed)
    # This makes every case's settings, so a model can refuse values that do not go together.
    if idle := sorted(experiment.unused() & swept.keys()):
        template = _(
            "“%(label)s” (%(name)s) has no effect with the other settings as they are, so every "
            "case would be the same. Change those, or vary something else."
        )
        raise InputError(template, label=parameters[idle[0]].label, name=idle[0])
    return experiment


def sweep_values(name: str, parameter: Parameter, listed: str | Sequence[Any]) -> list[Any]:
    if isinstance(listed, str):
        values = parameter.several(name, listed, MOST_CASES)
    else:
        values = [parameter.checked(name, value) for value in listed]
    distinct = list(dict.fromkeys(values))
    if len(distinct) < 2:
        raise InputError(_("Give two or more different values for “%(name)s”."), name=name)
    return distinct


def _check_size(sweeps: Mapping[str, Sequence[Any]], repeats: int) -> None:
    if len(sweeps) > MOST_SWEEPS:
        raise InputError(_("At most %(most)s settings can vary at once."), most=MOST_SWEEPS)
    cases = math.prod(map(len, sweeps.values()))
    if cases > MOST_CASES:
        template = _("That makes %(cases)s cases, and the most is %(most)s. Try fewer values.")
        raise InputError(template, cases=cases, most=MOST_CASES)
    if cases * repeats > MOST_RUNS:
        template = _("With %(cases)s cases there can be %(most)s repeats at most.")
        raise InputError(template, cases=cases, most=MOST_RUNS // cases)


def check_time(experiment: Experiment, data: Data, most_minutes: float = MOST_MINUTES) -> float:
    """The estimate in seconds. Refuses what would take too long, or has a case that cannot run."""
    each = (
        experiment.model.seconds(experiment.settings_of(c), data.value) for c in experiment.cases()
    )
    seconds = sum(each) * experiment.repeats
    if seconds > most_minutes * 60:
        template = _(
            "This could take %(minutes)s minutes, and the limit is %(most)s. Use fewer repeats, "
            "fewer values or a smaller size."
        )
        raise InputError(template, minutes=f"{math.ceil(seconds / 60):,}", most=most_minutes)
    return seconds


def run(
    experiment: Experiment,
    data: Data,
    progress: Progress = lambda _done, _total: None,
    keep: Keep = lambda _number, _outcome: None,
) -> list[Summary]:
    """A summary of each case, as JSON. Only one run's outcome is in memory at a time."""
    model, cases, seeds = experiment.model, experiment.cases(), experiment.seeds()
    steps = len(cases) * len(seeds) * STEPS_IN_A_RUN
    reached = 0

    def within(runs_before: int, done: int, total: int) -> None:
        nonlocal reached
        part = min(STEPS_IN_A_RUN * done // max(total, 1), STEPS_IN_A_RUN)
        # A model that works in stages may count from 0 again.
        reached = max(reached, runs_before * STEPS_IN_A_RUN + int(part))
        progress(reached, steps)

    summaries: list[Summary] = []
    for place, case in enumerate(cases):
        settings, tally = experiment.settings_of(case), Tally(model)
        for repeat, seed in enumerate(seeds):
            report = partial(within, place * len(seeds) + repeat)
            report(0, 1)
            outcome = model.run(settings, data.value, seed, report)
            tally.add(outcome)
            if repeat == 0:
                keep(place + 1, outcome)
            del outcome
        summaries.append(tally.summary(summaries[0] if summaries else None))
    progress(steps, steps)
    return summaries
