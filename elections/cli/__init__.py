"""`cmas count`. Heavy imports wait until a command runs, to keep `--help` quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elections.cli import deciding, verifying
from elections.cli.flags import TimeLimit, with_count_flags
from elections.engine.deadline import DEFAULT_TIME_LIMIT
from foundation.terminal import AsJson, refusing_bad_input, working

if TYPE_CHECKING:
    from elections.engine.choosing import Wishes

commands = typer.Typer()
commands.add_typer(verifying.commands)
commands.add_typer(deciding.commands)


@commands.command()
@with_count_flags
def count(
    files: Annotated[list[Path], typer.Argument(help=".pb, .cat, .abc.yaml, CSV or XLSX files.")],
    wishes: "Wishes",
    all_ties: Annotated[
        bool, typer.Option("--all-ties", help="List every set that wins under some tie order.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Count again independently, and test proportionality.")
    ] = False,
    steps: Annotated[bool, typer.Option("--steps", help="Show each step of the count.")] = False,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: AsJson = False,
) -> None:
    """Count election files exactly."""
    from elections.cli.printing import print_report
    from elections.cli.report import make_report

    confirmed = True
    for file in files:
        with refusing_bad_input(file), working(f"Counting {file.name}"):
            report = make_report(file, wishes, time_limit, all_ties=all_ties, check=check)
        if as_json:
            print(report.to_json(steps=steps), flush=True)
        else:
            print_report(report, steps=steps)
        confirmed &= report.second is None or report.second.agrees
    if not confirmed:
        raise typer.Exit(1)
