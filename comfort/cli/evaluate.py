"""`cmas comfort evaluate`. Heavy imports wait until it runs."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from foundation.terminal import AsJson, plain_console, printable, refusing_bad_input


def evaluate(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="VOTES", help="A table with person, preference, air_temp_c and split."
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Learn from the rows whose split is train, and predict those whose split is test."""
    import numpy as np

    from comfort.engine.learning import fit
    from comfort.engine.learning.reading import read_votes
    from comfort.engine.learning.scoring import confusion, score
    from comfort.engine.learning.votes import NAMES
    from foundation.tables.text import read_file

    with refusing_bad_input(file):
        split = read_votes(read_file(file), file.name)
    for note in split.notes:
        print(printable(f"cmas: {file}: {note}"), file=sys.stderr)
    test, is_answered = split.test, np.isfinite(split.answers)
    predicted = fit(split.train).predict(test.person, test.temperature, test.features, test.places)
    report: dict[str, Any] = {
        "train": len(split.train),
        "test": len(test),
        "answered": int(is_answered.sum()),
    }
    if is_answered.any():
        pairs = split.answers[is_answered], predicted[is_answered]
        report |= score(*pairs)._asdict() | {"confusion": confusion(*pairs).tolist()}
    report["predictions"] = [NAMES[vote] for vote in predicted.tolist()]
    if as_json:
        print(json.dumps(report))
    else:
        _print(report, list(NAMES.values()))


def _print(report: dict[str, Any], names: list[str]) -> None:
    from rich import box
    from rich.table import Column, Table

    console = plain_console()
    console.print("Votes learned from: {train:,}. Votes predicted: {test:,}.".format(**report))
    headings = (Column(f"Predicted {name}", justify="right") for name in names)
    table = Table("Answer", *headings, box=box.SIMPLE_HEAD)
    for name, counts in zip(names, report.get("confusion", ()), strict=False):
        table.add_row(name, *(f"{count:,}" for count in counts))
    table.add_row("All rows", *(f"{report['predictions'].count(name):,}" for name in names))
    console.print(table)
    if report["answered"]:
        scores = "Accuracy {accuracy:.3f} and macro-F1 {macro_f1:.3f}. Answers: {answered:,}."
        console.print(scores.format(**report))
    else:
        console.print("No test row has an answer, so there is no score.")
    console.print("Add --json for each row's prediction.")
