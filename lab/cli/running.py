"""`cmas lab run`."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from foundation.messages import InputError, _
from foundation.parameters import assignments, parameters_of
from foundation.terminal import AsJson, printable, progress_bar, refusing_bad_input
from lab.cli import printing, saving
from lab.cli.describing import Name
from lab.engine import experiment as experiments
from lab.engine import exports
from lab.engine.catalogue import model_named
from lab.engine.data import Folder, read_data
from lab.engine.experiment import MOST_MINUTES, Experiment
from lab.engine.model import Model, Outcome, Preset

DATA = "data"


def run(
    name: Name,
    changes: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="KEY=VALUE",
            help="A parameter from `cmas lab show NAME`, or data=DIR for your own tables.",
        ),
    ] = None,
    sweeps: Annotated[
        list[str] | None,
        typer.Option(
            "--sweep", metavar="KEY=VALUES", help="A list (1,2,5), a range (0..1:0.25) or all."
        ),
    ] = None,
    repeats: Annotated[
        int | None,
        typer.Option(help="Two or more give intervals.", show_default="the preset's, or 1"),
    ] = None,
    preset: Annotated[str, typer.Option(help="A ready-made experiment to start from.")] = "",
    seed: Annotated[int, typer.Option(help="The same seed gives the same output.")] = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder for tables of the results.")
    ] = None,
    max_minutes: Annotated[
        int, typer.Option(min=1, help="Refuse what could take longer.")
    ] = MOST_MINUTES,
    as_json: AsJson = False,
) -> None:
    """Run a model, on its made-up example or on your own tables."""
    with refusing_bad_input():
        model = model_named(name.lower())
        start = experiments.preset_named(model, preset) if preset else Preset("")
        chosen = assignments(changes or (), [*parameters_of(model.settings), DATA])
        folder = chosen.pop(DATA, None)
        experiment = _plan(model, start, chosen, sweeps or [], repeats, seed)
        data = read_data(model, model.example() if folder is None else _folder(folder))
        experiments.check_time(experiment, data, max_minutes)
        with saving.filling(out) if out else nullcontext() as draft:
            notes = list(map(str, experiment.notes()))

            def keep(number: int, outcome: Outcome) -> None:
                notes.extend(note for note in map(str, outcome.notes) if note not in notes)
                if draft:
                    saving.write_case(draft, number, outcome)

            with progress_bar("Running") as progress:
                summaries = experiments.run(experiment, data, progress, keep)
            report = exports.report(experiment, summaries, data.digests)
            report["parameters"][DATA] = folder
            report["notes"] = notes
            if draft:
                saving.write_sheets(draft, exports.tables(experiment, summaries))
                (draft / "results.json").write_text(json.dumps(report))
    if as_json:
        print(json.dumps(report))
        return
    printing.results(experiment, summaries, folder)
    for note in notes:
        print(printable(f"Note: {note}"))
    if out:
        print(printable(f"Wrote the tables to {out}"))


def _plan(
    model: Model[Any, Any],
    start: Preset,
    chosen: dict[str, str],
    sweeps: list[str],
    repeats: int | None,
    seed: int,
) -> Experiment:
    """Setting a parameter that the preset sweeps holds it still."""
    swept = assignments(sweeps, parameters_of(model.settings))
    if both := sorted(chosen.keys() & swept.keys()):
        raise InputError(_("Give “%(name)s” to --set or to --sweep, not to both."), name=both[0])
    kept = {name: values for name, values in start.sweeps.items() if name not in chosen}
    repeats = start.repeats if repeats is None else repeats
    return experiments.plan(model, {**start.settings, **chosen}, {**kept, **swept}, repeats, seed)


def _folder(typed: str) -> Folder:
    if not typed:
        raise InputError(_("Name a folder of tables, like data=my-city."))
    # A shell leaves the tilde in `data=~/city` as it is.
    return Folder(Path.home() / typed[2:] if typed.startswith("~/") else Path(typed))
