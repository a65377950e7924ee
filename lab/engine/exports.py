"""An experiment's results for other programs: tidy tables, and JSON that says what made them."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from foundation.tables.writing import Cell
from lab.engine.experiment import Experiment
from lab.engine.model import Sheet
from lab.engine.summary import Estimate, Summary, measures_shown


def report(
    experiment: Experiment,
    summaries: Sequence[Summary],
    digests: Mapping[str, str],
    made_by: str | None = None,
) -> dict[str, Any]:
    """`results` has each measure's mean or, with a sweep, a list of them: one for each case.

    `made_by` is the version that ran it, if that was not this one.
    """
    means = {
        key: [(found := each["figures"].get(key)) and found["mean"] for each in summaries]
        for key in experiment.model.measures
    }
    cases = zip(experiment.cases(), summaries, strict=True)
    return {
        "model": experiment.model.name,
        "version": made_by or version("cmas"),
        "parameters": {**experiment.settings, **experiment.sweeps},
        "swept": list(experiment.sweeps),
        "repeats": experiment.repeats,
        "seed": experiment.seed,
        "seeds": experiment.seeds(),
        "digests": dict(digests),
        "results": means if experiment.sweeps else {key: each[0] for key, each in means.items()},
        "cases": [
            {"case": number, "values": values, **summary}
            for number, (values, summary) in enumerate(cases, 1)
        ],
    }


def tables(experiment: Experiment, summaries: Sequence[Summary]) -> dict[str, Sheet]:
    """By file name. Every row starts with its case and the swept values."""
    keys = measures_shown(experiment.model, summaries)
    starts: list[list[Cell]] = [[n, *case.values()] for n, case in enumerate(experiment.cases(), 1)]
    cases = list(zip(starts, summaries, strict=True))

    def summary_rows() -> Iterator[list[Cell]]:
        for start, summary in cases:
            for key in keys:
                difference = _cells(summary["differences"].get(key))[:3]
                yield [*start, key, *_cells(summary["figures"][key]), *difference]

    def repeat_rows() -> Iterator[list[Cell]]:
        for start, summary in cases:
            for place, seed in enumerate(experiment.seeds()):
                yield [*start, place + 1, seed, *(summary["repeats"][key][place] for key in keys)]

    def course_rows() -> Iterator[list[Cell]]:
        for start, summary in cases:
            for plot, course in sorted(summary["courses"].items()):
                for line, points in sorted(course["lines"].items()):
                    for position, point in zip(course["positions"], points, strict=True):
                        yield [*start, plot, line, position, *_cells(point)]

    def header(*rest: str) -> list[str]:
        # A parameter may have a measure's name, as when a size is both asked for and reached.
        return ["case", *(f"set_{n}" if n in rest else n for n in experiment.sweeps), *rest]

    estimated = ("mean", "low", "high", "count")
    compared = ("difference", "difference_low", "difference_high")
    sheets = {
        "summary": Sheet(header("measure", *estimated, *compared), summary_rows),
        "repeats": Sheet(header("repeat", "seed", *keys), repeat_rows),
    }
    if any(summary["courses"] for summary in summaries):
        sheets["courses"] = Sheet(header("plot", "line", "position", *estimated), course_rows)
    return sheets


def _cells(found: Estimate | None) -> list[Cell]:
    if found is None:
        return [None, None, None, 0]
    return [found["mean"], found["low"], found["high"], found["count"]]
