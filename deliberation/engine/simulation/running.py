"""Running a whole simulation, and averaging it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import numpy as np

from deliberation.engine.simulation.committees import Poll
from deliberation.engine.simulation.meetings import Plan
from deliberation.engine.simulation.one_run import Experiment
from deliberation.engine.simulation.population import sides
from deliberation.engine.simulation.real_poll import RealPoll
from deliberation.engine.simulation.settings import Settings
from foundation.intervals import margin

type Sums = dict[tuple[str, ...], tuple[float, float]]
"""For each figure, its sum and the sum of its squares."""

# Fixed, so that sums are added in one order however many processes share the work.
BATCH = 10
# Another process takes about as long to start as this many runs take.
RUNS_WORTH_A_PROCESS = 200


def simulate(
    settings: Settings,
    poll: RealPoll | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
    processes: int = 1,
) -> dict[str, Any]:
    """Means over the runs, ready for JSON, with the half-width of each one's 95% interval under
    `margins`. The same settings give the same figures with any number of processes."""
    if poll:
        settings = poll.settings(asdict(settings))
    minority = poll.minority if poll else sides(settings)
    plans = {name: Plan.of(name, settings, minority) for name in settings.groupings}
    real_poll = Poll(poll.approvals, settings.seats) if poll else None
    experiment = Experiment(settings, minority, plans, real_poll)

    runs = settings.runs
    batches = [range(first, min(first + BATCH, runs)) for first in range(0, runs, BATCH)]
    totals: Sums = {}
    progress(0, runs)
    for batch, sums in zip(batches, _each(experiment, batches, processes), strict=True):
        for path, (total, squares) in sums.items():
            before = totals.get(path, (0.0, 0.0))
            totals[path] = before[0] + total, before[1] + squares
        progress(batch.stop, runs)

    report: dict[str, Any] = {"version": version("cmas"), "settings": asdict(settings)}
    report["sides"] = {"majority": int((~minority).sum()), "minority": int(minority.sum())}
    report["poll_digest"] = poll.digest() if poll else None
    margins: dict[str, Any] = {}
    for path, (total, squares) in totals.items():
        _put(report, path, total / runs)
        _put(margins, path, _margin(total, squares, runs))
    return report | {"margins": margins}


def _each(experiment: Experiment, batches: list[range], processes: int) -> Iterable[Sums]:
    settings = experiment.settings
    size = settings.runs * max(1, settings.voters * settings.candidates // 5000)
    processes = min(processes, size // RUNS_WORTH_A_PROCESS, len(batches))
    if processes <= 1:
        return (_sum_runs(experiment, batch) for batch in batches)
    from joblib import Parallel, delayed

    pool = Parallel(processes, return_as="generator", batch_size=1, max_nbytes=None)
    results: Iterable[Sums] = pool(delayed(_sum_runs)(experiment, batch) for batch in batches)
    return results


def _sum_runs(experiment: Experiment, numbers: range) -> Sums:
    runs = [experiment.run(number) for number in numbers]
    table = np.array([[figures[path] for path in runs[0]] for figures in runs], float)
    sums = zip(table.sum(axis=0).tolist(), (table**2).sum(axis=0).tolist(), strict=True)
    return dict(zip(runs[0], sums, strict=True))


def _margin(total: float, squares: float, runs: int) -> float | None:
    if runs < 2:
        return None
    variance = max(0.0, squares - total**2 / runs) / (runs - 1)
    return margin(math.sqrt(variance), runs)


def _put(tree: dict[str, Any], path: tuple[str, ...], value: float | None) -> None:
    for step in path[:-1]:
        tree = tree.setdefault(step, {})
    tree[path[-1]] = None if value is None else round(value, 6)
