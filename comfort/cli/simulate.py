"""`cmas comfort simulate`. Heavy imports wait until it runs."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from foundation.terminal import AsJson, plain_console, progress_bar, refusing_bad_input


def simulate(
    file: Annotated[
        Path | None,
        typer.Option("--people", metavar="FILE", help="Profiles to use, in place of made-up ones."),
    ] = None,
    size: Annotated[int, typer.Option(help="People in each office.")] = 24,
    zones: Annotated[int, typer.Option(help="Zones in each office.")] = 4,
    days: Annotated[int, typer.Option(help="Working days in each run.")] = 20,
    runs: Annotated[int, typer.Option(help="How many offices.")] = 12,
    season: Annotated[str, typer.Option(help="winter, spring, summer or all in turn.")] = "all",
    opens: Annotated[int, typer.Option(help="The hour at which the office opens.")] = 8,
    closes: Annotated[int, typer.Option(help="The hour at which it closes.")] = 18,
    lowest: Annotated[float, typer.Option(help="The lowest safe set-point, in °C.")] = 18,
    highest: Annotated[float, typer.Option(help="The highest safe set-point, in °C.")] = 27,
    misjudging: Annotated[float, typer.Option(help="How wrong profiles are, in °C.")] = 1.2,
    seed: Annotated[int, typer.Option(help="The same seed gives the same output.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Compare ways of setting temperatures on simulated offices."""
    from comfort.engine.control.people_file import read_people
    from comfort.engine.control.settings import Settings
    from foundation.tables.text import read_file

    with refusing_bad_input():
        settings = Settings(
            size,
            zones,
            days,
            runs,
            seed,
            season.lower(),
            opens,
            closes,
            lowest,
            highest,
            misjudging,
        )
    with refusing_bad_input(file), progress_bar("Simulating") as progress:
        people = read_people(read_file(file), file.name) if file else None
        from comfort.engine.control.comparing import compare

        report = compare(settings, people, progress)
    if as_json:
        print(json.dumps(report))
    else:
        _print(report)


def _print(report: Mapping[str, Any]) -> None:
    from rich import box
    from rich.table import Column, Table

    from comfort.engine.control.advice import COLUMNS, advice, tables

    console = plain_console()
    console.print(
        "Simulated: {runs} offices of {people} people in {zones} zones, {days} days each, seed "
        "{seed}. Figures are out of 100, ± a 95% interval. Always 22 °C uses energy of 100."
        "\n".format(**report["settings"])
    )
    for title, rows in tables(report):
        figures = (Column(heading, justify="right") for heading in COLUMNS.values())
        table = Table("Method", *figures, title=title, title_justify="left", box=box.SIMPLE_HEAD)
        for name, cells in rows:
            table.add_row(name, *(f"{mean:.1f} ± {margin:.1f}" for mean, margin in cells))
        console.print(table)
    console.print(" ".join(advice(report)))
