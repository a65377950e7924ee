"""`cmas deliberate simulate`. The engine is imported only once the arguments make sense."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from deliberation.engine.simulation.settings import FROM_POLL, INITIAL, PARAMETERS, Settings, preset
from foundation.messages import InputError, _
from foundation.parameters import assignments
from foundation.terminal import AsJson, plain_console, progress_bar, refusing_bad_input

if TYPE_CHECKING:
    from deliberation.engine.simulation.real_poll import RealPoll

LISTS = ("groupings", "rules")


def simulate(
    runs: Annotated[
        int | None, typer.Option(help="How many made-up meetings.", show_default="300")
    ] = None,
    preset_name: Annotated[
        str,
        typer.Option("--preset", help="mallows follows the paper's text; published, its program."),
    ] = "mallows",
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same output.", show_default="0")
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help=", ".join([*PARAMETERS, *LISTS])),
    ] = None,
    poll_file: Annotated[
        Path | None,
        typer.Option("--poll", metavar="FILE", help="Start from these real approval ballots."),
    ] = None,
    processes: Annotated[
        int | None, typer.Option(min=1, help="The most to use.", show_default="one for each core")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare ways of seating people, and voting rules, on a model of how views change."""
    preset_name = preset_name.lower()
    with refusing_bad_input():
        chosen = _parse(changes or [])
        chosen |= {name: v for name, v in (("runs", runs), ("seed", seed)) if v is not None}
        values = asdict(preset(preset_name))
    poll = None
    if poll_file:
        with refusing_bad_input(poll_file):
            poll, seats = _read_poll(poll_file, chosen)
            values |= poll.usual_sizes(seats)
    with refusing_bad_input():
        settings = poll.settings(values | chosen) if poll else Settings(**values | chosen)
        report = {"preset": preset_name} | _run(settings, poll, processes)
    if as_json:
        print(json.dumps(report))
    else:
        _print(report)


def _parse(changes: list[str]) -> dict[str, Any]:
    return {
        name: tuple(text.lower().replace(",", " ").split())
        if name in LISTS
        else PARAMETERS[name].checked(name, text)
        for name, text in assignments(changes, [*PARAMETERS, *LISTS]).items()
    }


def _read_poll(path: Path, chosen: Mapping[str, Any]) -> "tuple[RealPoll, int | None]":
    from deliberation.engine.simulation.real_poll import RealPoll
    from elections.engine.formats import read_path

    for name in chosen:
        if name in FROM_POLL:
            raise InputError(_("The poll decides “%(name)s”, so it cannot be set."), name=name)
    source = read_path(path)
    return RealPoll.of(source.profile), source.seats


def _run(settings: Settings, poll: "RealPoll | None", processes: int | None) -> dict[str, Any]:
    from joblib import cpu_count

    with progress_bar("Simulating") as progress:
        from deliberation.engine.simulation import running

        return running.simulate(settings, poll, progress, processes or cpu_count())


def _print(report: Mapping[str, Any]) -> None:
    from rich import box
    from rich.table import Column, Table

    from deliberation.engine.simulation.advice import advice
    from deliberation.engine.simulation.settings import RULES

    console = plain_console()

    def show(title: str, columns: Mapping[str, str], rows: Mapping[str, Any]) -> None:
        figures = (Column(heading, justify="right") for heading in columns.values())
        grouping = Column("Grouping", no_wrap=True)
        table = Table(grouping, *figures, title=title, title_justify="left", box=box.SIMPLE_HEAD)
        table.collapse_padding, table.pad_edge = True, False
        for name, row in rows.items():
            table.add_row(name, *(f"{row[key]:.3f}" if key in row else "–" for key in columns))
        console.print(table)

    console.print(
        "{runs:,} runs, seed {seed}: {voters} people ({minority} in the minority), {candidates} "
        "options, {seats} seats, {groups} groups, {rounds} rounds where groups change.\n".format(
            **report["settings"], **report["sides"]
        )
    )
    columns = {"ur": "UR", "rr": "RR", "uragg": "URagg", "uragg_first": "First"}
    columns |= {"ejr": "EJR", "pjr": "PJR", "satisfaction": "Won", "mop": "MOP"}
    for rule in report["results"][INITIAL]:
        show(RULES[rule], columns, {name: row[rule] for name, row in report["results"].items()})
    show("Opinions", {"variance": "Variance", "disagreement": "Disagreement"}, report["opinions"])
    console.print("First: URagg by the views held before talking. Won: mean approved winners.\n")
    console.print(" ".join(advice(report)))
