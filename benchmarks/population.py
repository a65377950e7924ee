"""Zuid-West in The Hague, as published and scaled up. Whole commands, that write every person."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measuring import Inputs, Row, run_python, timed
from lab.population.engine.fitting import Margin, fit

COMMAND = "from cmas_site.cli import main; main()"
TABLE = (20, 20, 20)


def _command(tables: Path, people: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as out:
        settings = ("--set", f"data={tables}", "--set", f"people={people}", "--out", out)
        return run_python("-c", COMMAND, "lab", "run", "population", *settings, repeats=1)


def _fitting() -> Row:
    from statsmodels.genmod.families import Poisson
    from statsmodels.genmod.generalized_linear_model import GLM

    axes = np.indices(TABLE).reshape(len(TABLE), -1)
    seed, truth = np.random.default_rng(0).uniform(1, 50, (2, axes.shape[1]))
    margins = [Margin(places, np.bincount(places, truth).astype(float)) for places in axes]
    dummies = [np.eye(places.max() + 1)[places][:, 1:] for places in axes]
    design = np.column_stack([*dummies, np.ones(len(seed))])
    ours, fitted = timed(lambda: fit(seed, margins))
    theirs, model = timed(lambda: GLM(truth, design, Poisson(), offset=np.log(seed)).fit())
    if not np.allclose(fitted, model.mu):
        raise SystemExit("The fitted tables differ.")
    return Row(f"Fit {len(seed):,} cells to three margins", ours, "statsmodels", theirs)


def run(inputs: Inputs) -> Iterator[Row]:
    tables = inputs.elections.parents[1] / "population"
    yield Row("The district's 84,880 people", _command(tables, 0)[0], "The target", 10)
    seconds, memory = _command(tables, 1_000_000)
    yield Row("A million people", seconds, "The target", 60)
    yield Row("A million people, memory", memory, "The target", 2000, "MB")
    yield _fitting()
